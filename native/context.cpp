// Start-up, devices and the primary context. All devices share one context and one memory.
#include "context.h"

#include <cstdio>
#include <mutex>

#include "memory.h"

namespace stand_in {

Settings settings;

namespace {

constexpr Handle kContext = 0x1000;
constexpr int kVersion = 13000, kOldVersion = 11040;
constexpr int kMultiprocessors = 4;  // few, so that grids sized to fill the card stay small

struct ResultText {
  CUresult code;
  const char* name;
  const char* description;
};

#define TEXT(name, number, description) {name, #name, description},
constexpr ResultText kResultTexts[] = {FOR_EACH_RESULT(TEXT)};
#undef TEXT

std::mutex lock;
bool initialised;
int retains;
CUresult lasting_error;
Handle last_handle = kContext, last_dead_handle;
thread_local bool context_is_current;
thread_local int card;

CUresult locked(const std::function<void()>& body, const char* entry_point = __builtin_FUNCTION()) {
  const std::lock_guard held(lock);
  try {
    body();
    return CUDA_SUCCESS;
  } catch (const Failure& failure) {
    if (!failure.reason.empty()) {
      std::fprintf(stderr, "stand-in: %s: %s\n", entry_point, failure.reason.c_str());
    }
    return failure.code;
  }
}

void require_initialised() {
  require(initialised, CUDA_ERROR_NOT_INITIALIZED, "cuInit has not succeeded");
}

CUresult on_device(CUdevice device, const std::function<void()>& body,
                   const char* entry_point = __builtin_FUNCTION()) {
  const auto checked = [&] {
    require_initialised();
    require(device >= 0 && device < settings.devices, CUDA_ERROR_INVALID_DEVICE);
    body();
  };
  return locked(checked, entry_point);
}

CUresult look_up(CUresult code, const char* ResultText::* field, const char** text) {
  *text = nullptr;
  for (const ResultText& result : kResultTexts) {
    if (result.code == code) *text = result.*field;
  }
  return *text == nullptr ? CUDA_ERROR_INVALID_VALUE : CUDA_SUCCESS;
}

int attribute_value(CUdevice_attribute attribute) {
  switch (attribute) {
    case CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT:
      return kMultiprocessors;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR:
      return 8;
    case CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR:
      return 0;
  }
  throw Failure{CUDA_ERROR_NOT_SUPPORTED, "no value for attribute " + std::to_string(attribute)};
}

}  // namespace

CUresult in_context(const std::function<void()>& body, const char* entry_point) {
  const auto checked = [&] {
    require_initialised();
    require(context_is_current, CUDA_ERROR_INVALID_CONTEXT, "this thread has no current context");
    require(retains > 0, CUDA_ERROR_CONTEXT_IS_DESTROYED, "the context has been released");
    require(lasting_error == CUDA_SUCCESS, lasting_error);
    body();
  };
  return locked(checked, entry_point);
}

int current_card() { return card; }

void break_context(const Failure& failure) {
  if (!failure.reason.empty()) std::fprintf(stderr, "stand-in: %s\n", failure.reason.c_str());
  lasting_error = failure.code;
}

Handle new_handle() { return ++last_handle; }

bool is_from_this_context(Handle handle) { return handle > last_dead_handle; }

}  // namespace stand_in

using namespace stand_in;

CUresult cuInit(unsigned flags) {
  return locked([&] {
    require(flags == 0, CUDA_ERROR_INVALID_VALUE, "the flags must be 0");
    settings = read_settings();
    initialised = settings.devices > 0;
    require(initialised, CUDA_ERROR_NO_DEVICE);
  });
}

CUresult cuDriverGetVersion(int* version) {  // may come before cuInit
  return locked([&] { *version = read_settings().old_driver ? kOldVersion : kVersion; });
}

CUresult cuGetErrorName(CUresult code, const char** name) {
  return look_up(code, &ResultText::name, name);
}

CUresult cuGetErrorString(CUresult code, const char** text) {
  return look_up(code, &ResultText::description, text);
}

CUresult cuDeviceGetCount(int* count) {
  return on_device(0, [&] { *count = settings.devices; });
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return on_device(ordinal, [&] { *device = ordinal; });
}

CUresult cuDeviceGetName(char* name, int capacity, CUdevice device) {
  return on_device(device, [&] {
    require(capacity > 0, CUDA_ERROR_INVALID_VALUE, "no room for the name");
    std::snprintf(name, capacity, "Weft stand-in");
  });
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return on_device(device, [&] { *value = attribute_value(attribute); });
}

CUresult cuDeviceTotalMem_v2(size_t* bytes, CUdevice device) {
  return on_device(device, [&] { *bytes = settings.memory_bytes; });
}

CUresult cuDevicePrimaryCtxRetain(Handle* context, CUdevice device) {
  return on_device(device, [&] {
    retains++;
    *context = kContext - device;
  });
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice device) {
  return on_device(device, [&] {
    require(retains > 0, CUDA_ERROR_INVALID_CONTEXT, "the context is not retained");
    if (--retains > 0) return;
    release_all_memory();
    last_dead_handle = last_handle;
    lasting_error = CUDA_SUCCESS;
  });
}

CUresult cuCtxSetCurrent(Handle context) {
  return locked([&] {
    require_initialised();
    const bool is_known = context <= kContext && context > kContext - settings.devices;
    require(context == 0 || is_known, CUDA_ERROR_INVALID_CONTEXT, "unknown context");
    context_is_current = context != 0;
    card = static_cast<int>(kContext - context);
  });
}
