// The part of the CUDA driver's binary interface that the stand-in implements, under the symbol
// names that JCuda 12.6 imports. The toolkit's cuda.h is not needed, and renames some of them.
#pragma once

#include <cstddef>
#include <cstdint>

#define EXPORTED __attribute__((visibility("default")))

#define FOR_EACH_RESULT(X)                                                                   \
  X(CUDA_SUCCESS, 0, "no error")                                                             \
  X(CUDA_ERROR_INVALID_VALUE, 1, "invalid argument")                                         \
  X(CUDA_ERROR_OUT_OF_MEMORY, 2, "out of memory")                                            \
  X(CUDA_ERROR_NOT_INITIALIZED, 3, "initialization error")                                   \
  X(CUDA_ERROR_NO_DEVICE, 100, "no CUDA-capable device is detected")                         \
  X(CUDA_ERROR_INVALID_DEVICE, 101, "invalid device ordinal")                                \
  X(CUDA_ERROR_INVALID_IMAGE, 200, "device kernel image is invalid")                         \
  X(CUDA_ERROR_INVALID_CONTEXT, 201, "invalid device context")                               \
  X(CUDA_ERROR_UNSUPPORTED_PTX_VERSION, 222, "the PTX is from an unsupported toolchain")     \
  X(CUDA_ERROR_INVALID_HANDLE, 400, "invalid resource handle")                               \
  X(CUDA_ERROR_ILLEGAL_STATE, 401, "the operation cannot be performed in the present state") \
  X(CUDA_ERROR_NOT_FOUND, 500, "named symbol not found")                                     \
  X(CUDA_ERROR_ILLEGAL_ADDRESS, 700, "an illegal memory access was encountered")             \
  X(CUDA_ERROR_CONTEXT_IS_DESTROYED, 709, "context is destroyed")                            \
  X(CUDA_ERROR_MISALIGNED_ADDRESS, 716, "misaligned address")                                \
  X(CUDA_ERROR_LAUNCH_FAILED, 719, "unspecified launch failure")                             \
  X(CUDA_ERROR_NOT_SUPPORTED, 801, "operation not supported")                                \
  X(CUDA_ERROR_STREAM_CAPTURE_UNSUPPORTED, 900, "operation not permitted during capture")    \
  X(CUDA_ERROR_STREAM_CAPTURE_INVALIDATED, 901, "an earlier error invalidated the capture")  \
  X(CUDA_ERROR_STREAM_CAPTURE_IMPLICIT, 906, "the default stream would depend on a capture") \
  X(CUDA_ERROR_STREAM_CAPTURE_WRONG_THREAD, 908, "another thread began the capture")

enum CUresult {
#define ENUMERATOR(name, number, text) name = number,
  FOR_EACH_RESULT(ENUMERATOR)
#undef ENUMERATOR
};

using CUdevice = int;
using CUdeviceptr = uintptr_t;
using Handle = uintptr_t;  // a context, module, function, stream, event or graph

enum CUdevice_attribute {
  CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT = 16,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR = 75,
  CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR = 76,
};

enum CUstreamCaptureMode {
  CU_STREAM_CAPTURE_MODE_GLOBAL,
  CU_STREAM_CAPTURE_MODE_THREAD_LOCAL,
  CU_STREAM_CAPTURE_MODE_RELAXED,
};

constexpr unsigned CU_STREAM_NON_BLOCKING = 1;

enum CUmemorytype { CU_MEMORYTYPE_HOST = 1, CU_MEMORYTYPE_DEVICE = 2 };

struct CUDA_MEMCPY2D {
  struct Side {
    size_t x_bytes, y;
    CUmemorytype type;
    char* host;
    CUdeviceptr device;
    Handle array;
    size_t pitch;
  } from, to;
  size_t width_bytes, height;
};

#pragma GCC visibility push(default)
extern "C" {

// context.cpp
CUresult cuInit(unsigned flags);
CUresult cuDriverGetVersion(int* version);
CUresult cuGetErrorName(CUresult code, const char** name);
CUresult cuGetErrorString(CUresult code, const char** text);
CUresult cuDeviceGetCount(int* count);
CUresult cuDeviceGet(CUdevice* device, int ordinal);
CUresult cuDeviceGetName(char* name, int capacity, CUdevice device);
CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device);
CUresult cuDeviceTotalMem_v2(size_t* bytes, CUdevice device);
CUresult cuDevicePrimaryCtxRetain(Handle* context, CUdevice device);
CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device);
CUresult cuCtxSetCurrent(Handle context);

// launch.cpp
CUresult cuModuleLoadData(Handle* module, const void* image);
CUresult cuModuleUnload(Handle module);
CUresult cuModuleGetFunction(Handle* function, Handle module, const char* name);
CUresult cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        Handle stream, void** arguments, void** extra);

// transfers.cpp
CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t bytes);
CUresult cuMemFree_v2(CUdeviceptr address);
CUresult cuMemHostAlloc(void** address, size_t bytes, unsigned flags);
CUresult cuMemFreeHost(void* address);
CUresult cuMemGetInfo_v2(size_t* free, size_t* total);
CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes);
CUresult cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes);
CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D* copy);
CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t bytes, Handle stream);
CUresult cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t bytes, Handle stream);
CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, Handle stream);
CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, Handle stream);
CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D* copy, Handle stream);
CUresult cuMemsetD8Async(CUdeviceptr to, uint8_t value, size_t count, Handle stream);
CUresult cuMemsetD32Async(CUdeviceptr to, uint32_t value, size_t count, Handle stream);

// streams.cpp
CUresult cuStreamCreate(Handle* stream, unsigned flags);
CUresult cuStreamDestroy_v2(Handle stream);
CUresult cuStreamSynchronize(Handle stream);
CUresult cuEventCreate(Handle* event, unsigned flags);
CUresult cuEventDestroy_v2(Handle event);
CUresult cuEventRecord(Handle event, Handle stream);
CUresult cuEventSynchronize(Handle event);
CUresult cuStreamWaitEvent(Handle stream, Handle event, unsigned flags);
CUresult cuCtxSynchronize();
CUresult cuStreamBeginCapture_v2(Handle stream, CUstreamCaptureMode mode);
CUresult cuStreamEndCapture(Handle stream, Handle* graph);
CUresult cuGraphInstantiateWithFlags(Handle* executable, Handle graph, unsigned long long flags);
CUresult cuGraphLaunch(Handle executable, Handle stream);
CUresult cuGraphDestroy(Handle graph);
CUresult cuGraphExecDestroy(Handle executable);
}
#pragma GCC visibility pop
