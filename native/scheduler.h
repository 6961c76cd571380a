// Runs a kernel's threads as fibers: one block at a time, and within it one warp at a time.
#pragma once

#include <vector>

#include "fiber.h"
#include "kernel_table.h"

namespace stand_in {

struct Launch {
  const Kernel* kernel;
  Extent grid;
  unsigned threads;
  std::vector<Argument> arguments;
};

// Runs blocks, warps and lanes in ascending or descending order. Call it under `contain_faults`.
void run_grid(const Launch& launch, bool descending);

}  // namespace stand_in
