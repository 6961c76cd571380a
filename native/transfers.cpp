// Allocating, copying and filling device memory.
#include <algorithm>
#include <climits>
#include <cstring>

#include "context.h"
#include "memory.h"
#include "streams.h"

using namespace stand_in;

namespace {

using Side = CUDA_MEMCPY2D::Side;

Side host(const void* address) {
  return {0, 0, CU_MEMORYTYPE_HOST, static_cast<char*>(const_cast<void*>(address)), 0, 0, 0};
}

Side device(CUdeviceptr address) { return {0, 0, CU_MEMORYTYPE_DEVICE, nullptr, address, 0, 0}; }

Side wherever(CUdeviceptr address) {
  return is_pinned(address) ? host(reinterpret_cast<void*>(address)) : device(address);
}

bool is_pageable(const Side& side) {
  return side.type == CU_MEMORYTYPE_HOST && !is_pinned(reinterpret_cast<CUdeviceptr>(side.host));
}

char* first_byte(const CUDA_MEMCPY2D& copy, const Side& side) {
  const size_t offset = side.y * side.pitch + side.x_bytes;
  const size_t span = (copy.height - 1) * side.pitch + copy.width_bytes;
  if (side.type == CU_MEMORYTYPE_DEVICE) {
    require(!is_pinned(side.device), CUDA_ERROR_INVALID_VALUE, "a host address as a device's");
    return device_bytes(side.device + offset, span);
  }
  require(side.type == CU_MEMORYTYPE_HOST, CUDA_ERROR_NOT_SUPPORTED, "unknown kind of memory");
  require(side.host != nullptr, CUDA_ERROR_INVALID_VALUE, "the host address is null");
  if (is_pageable(side)) return side.host + offset;
  return device_bytes(reinterpret_cast<CUdeviceptr>(side.host) + offset, span);
}

// Ranges are checked at the call, and again when the work runs: a graph may outlive its memory.
void enqueue_copy(const CUDA_MEMCPY2D& copy, Handle stream) {
  if (copy.width_bytes == 0 || copy.height == 0) return;
  for (const Side& side : {copy.from, copy.to}) first_byte(copy, side);
  enqueue(stream, [copy] {
    const char* from = first_byte(copy, copy.from);
    char* to = first_byte(copy, copy.to);
    for (size_t row = 0; row < copy.height; row++) {
      std::memmove(to + row * copy.to.pitch, from + row * copy.from.pitch, copy.width_bytes);
    }
  });
  if (is_pageable(copy.from) || is_pageable(copy.to)) finish(stream);
}

void copy_now(const CUDA_MEMCPY2D& copy) {
  forbid_during_capture();
  enqueue_copy(copy, /*stream=*/0);
}

const CUDA_MEMCPY2D& with_valid_pitches(const CUDA_MEMCPY2D& copy) {
  for (const Side& side : {copy.from, copy.to}) {
    require(side.pitch >= side.x_bytes + copy.width_bytes && side.pitch <= INT_MAX,
            CUDA_ERROR_INVALID_VALUE, "a pitch is shorter than a row, or 2 GiB or more");
  }
  return copy;
}

template <class T>
void enqueue_fill(CUdeviceptr to, T value, size_t count, Handle stream) {
  require(to % sizeof(T) == 0, CUDA_ERROR_INVALID_VALUE, "the address is misaligned");
  const auto first = [=] { return reinterpret_cast<T*>(device_bytes(to, count * sizeof(T))); };
  first();
  enqueue(stream, [=] { std::fill_n(first(), count, value); });
}

size_t free_bytes() { return settings.memory_bytes - allocated_bytes(); }

}  // namespace

CUresult cuMemAlloc_v2(CUdeviceptr* address, size_t bytes) {
  return in_context([&] {
    forbid_during_capture();
    require(bytes > 0, CUDA_ERROR_INVALID_VALUE, "cannot allocate 0 bytes");
    *address = bytes <= free_bytes() ? allocate(bytes, Place::kCard) : 0;
    require(*address != 0, CUDA_ERROR_OUT_OF_MEMORY);
  });
}

CUresult cuMemFree_v2(CUdeviceptr address) {
  return in_context([&] {
    forbid_during_capture();
    finish_all();
    if (address != 0) release(address, Place::kCard);
  });
}

CUresult cuMemHostAlloc(void** address, size_t bytes, unsigned) {
  return in_context([&] {
    forbid_during_capture();
    require(bytes > 0, CUDA_ERROR_INVALID_VALUE, "cannot allocate 0 bytes");
    *address = reinterpret_cast<void*>(allocate(bytes, Place::kPinned));
    require(*address != nullptr, CUDA_ERROR_OUT_OF_MEMORY);
  });
}

CUresult cuMemFreeHost(void* address) {
  return in_context([&] {
    forbid_during_capture();
    release(reinterpret_cast<CUdeviceptr>(address), Place::kPinned);
  });
}

CUresult cuMemGetInfo_v2(size_t* free, size_t* total) {
  return in_context([&] {
    *free = free_bytes();
    *total = settings.memory_bytes;
  });
}

CUresult cuMemcpyHtoD_v2(CUdeviceptr to, const void* from, size_t bytes) {
  return in_context([&] { copy_now({host(from), device(to), bytes, 1}); });
}

CUresult cuMemcpyDtoH_v2(void* to, CUdeviceptr from, size_t bytes) {
  return in_context([&] { copy_now({device(from), host(to), bytes, 1}); });
}

CUresult cuMemcpy2D_v2(const CUDA_MEMCPY2D* copy) {
  return in_context([&] { copy_now(with_valid_pitches(*copy)); });
}

CUresult cuMemcpyHtoDAsync_v2(CUdeviceptr to, const void* from, size_t bytes, Handle stream) {
  return in_context([&] { enqueue_copy({host(from), device(to), bytes, 1}, stream); });
}

CUresult cuMemcpyDtoHAsync_v2(void* to, CUdeviceptr from, size_t bytes, Handle stream) {
  return in_context([&] { enqueue_copy({device(from), host(to), bytes, 1}, stream); });
}

CUresult cuMemcpyDtoDAsync_v2(CUdeviceptr to, CUdeviceptr from, size_t bytes, Handle stream) {
  return in_context([&] { enqueue_copy({device(from), device(to), bytes, 1}, stream); });
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t bytes, Handle stream) {
  return in_context([&] { enqueue_copy({wherever(from), wherever(to), bytes, 1}, stream); });
}

CUresult cuMemcpy2DAsync_v2(const CUDA_MEMCPY2D* copy, Handle stream) {
  return in_context([&] { enqueue_copy(with_valid_pitches(*copy), stream); });
}

CUresult cuMemsetD8Async(CUdeviceptr to, uint8_t value, size_t count, Handle stream) {
  return in_context([&] { enqueue_fill(to, value, count, stream); });
}

CUresult cuMemsetD32Async(CUdeviceptr to, uint32_t value, size_t count, Handle stream) {
  return in_context([&] { enqueue_fill(to, value, count, stream); });
}
