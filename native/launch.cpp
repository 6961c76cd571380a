// Modules and launches. The kernels are compiled in, so a module's image is only checked for form.
#include <algorithm>
#include <climits>
#include <cstring>
#include <string>
#include <variant>

#include "context.h"
#include "memory.h"
#include "scheduler.h"
#include "streams.h"

using namespace stand_in;

namespace {

constexpr uint32_t kFatbinMagic = 0xba55ed50;
constexpr unsigned kMaxGridX = INT_MAX, kMaxGridYZ = 65535;
constexpr float kPlantedError = 1000;

struct Function {
  Handle module;
  const Kernel* kernel;
};

Handles<std::monostate> modules;
Handles<Function> functions;

void require_within(const Kernel& kernel, const char* what, unsigned value, unsigned most) {
  if (value >= 1 && value <= most) return;
  throw Failure{CUDA_ERROR_INVALID_VALUE, std::string(kernel.name) + ": " + what + " is " +
                                              std::to_string(value) + ", not 1 to " +
                                              std::to_string(most)};
}

std::vector<Argument> copy_arguments(const Kernel& kernel, void** addresses) {
  std::vector<Argument> arguments(kernel.parameters.size());
  for (size_t i = 0; i < arguments.size(); i++) {
    require(addresses != nullptr && addresses[i] != nullptr, CUDA_ERROR_INVALID_VALUE,
            "an argument is missing");
    std::memcpy(&arguments[i], addresses[i], kernel.parameters[i].bytes);
  }
  return arguments;
}

// Plays a faulty card: spoils the first float of everything that the kernel could write.
void corrupt_outputs(const Launch& launch) {
  for (size_t i = 0; i < launch.arguments.size(); i++) {
    const Argument address = launch.arguments[i];
    if (launch.kernel->parameters[i].is_float_output && is_allocated(address, sizeof(float))) {
      *reinterpret_cast<float*>(address) += kPlantedError;
    }
  }
}

std::string position_of_fault() {
  return " in block (" + std::to_string(block_index.x) + ", " + std::to_string(block_index.y) +
         ", " + std::to_string(block_index.z) + ")";
}

void run(const Launch& launch) {
  bool finished = false;
  try {
    contain_faults([&] { run_grid(launch, settings.descending); });
    finished = true;
    check_padding();
  } catch (Failure& failure) {
    failure.reason =
        launch.kernel->name + (finished ? "" : position_of_fault()) + ": " + failure.reason;
    throw;
  }
  if (settings.wrong_answers) corrupt_outputs(launch);
}

}  // namespace

CUresult cuModuleLoadData(Handle* module, const void* image) {
  return in_context([&] {
    require(image != nullptr && std::memcmp(image, &kFatbinMagic, sizeof kFatbinMagic) == 0,
            CUDA_ERROR_INVALID_IMAGE, "the image is not a fatbin");
    require(!settings.old_driver, CUDA_ERROR_UNSUPPORTED_PTX_VERSION);
    *module = modules.add({});
  });
}

CUresult cuModuleUnload(Handle module) {
  return in_context([&] { modules.remove(module); });
}

CUresult cuModuleGetFunction(Handle* function, Handle module, const char* name) {
  return in_context([&] {
    modules.at(module);
    const auto found = std::find_if(kKernels.begin(), kKernels.end(), [&](const Kernel& kernel) {
      return std::strcmp(kernel.name, name) == 0;
    });
    if (found == kKernels.end())
      throw Failure{CUDA_ERROR_NOT_FOUND, std::string("no kernel ") + name};
    *function = functions.add({module, &*found});
  });
}

CUresult cuLaunchKernel(Handle function, unsigned grid_x, unsigned grid_y, unsigned grid_z,
                        unsigned block_x, unsigned block_y, unsigned block_z, unsigned shared_bytes,
                        Handle stream, void** arguments, void** extra) {
  return in_context([&] {
    modules.at(functions.at(function).module);
    const Kernel& kernel = *functions.at(function).kernel;
    require_within(kernel, "the grid's x", grid_x, kMaxGridX);
    require_within(kernel, "the grid's y", grid_y, kMaxGridYZ);
    require_within(kernel, "the grid's z", grid_z, kMaxGridYZ);
    require_within(kernel, "the block's x", block_x, kernel.max_threads);
    require(block_y == 1 && block_z == 1 && shared_bytes == 0 && extra == nullptr,
            CUDA_ERROR_NOT_SUPPORTED, "only 1D blocks, static shared memory and plain arguments");
    const Launch launch = {
        &kernel, {grid_x, grid_y, grid_z}, block_x, copy_arguments(kernel, arguments)};
    enqueue(stream, [launch] { run(launch); });
  });
}
