// Calling an undefined import ends the process. native/build therefore gives every name in
// imports/ this weak definition, which a real one overrides.
#pragma once

#include <cstdio>

#include "cublas_api.h"
#include "driver_api.h"

// The label keeps the stub clear of any declaration of the same name.
#define MISSING(name, result)                                         \
  EXPORTED __attribute__((weak)) int missing_##name() asm(#name);     \
  int missing_##name() {                                              \
    std::fprintf(stderr, "stand-in: %s is not implemented\n", #name); \
    return result;                                                    \
  }
