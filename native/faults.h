// Turns a kernel's crash into an error code, where it would otherwise end the JVM.
#pragma once

#include <functional>
#include <string>

#include "driver_api.h"

namespace stand_in {

struct Failure {
  CUresult code;
  std::string reason;
};

// Runs `kernel`, and throws a Failure if it faults. A fault abandons its frames without unwinding.
void contain_faults(const std::function<void()>& kernel);

// Ends the kernel that is running under `contain_faults`.
[[noreturn, gnu::format(printf, 2, 3)]] void fault(CUresult code, const char* format, ...);

}  // namespace stand_in
