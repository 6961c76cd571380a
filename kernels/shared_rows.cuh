// Rows that many warps read and add to at once, 128 columns at a time. Reads skip L1, which would
// keep serving a hub's old values; sums are atomic, so that none is lost.
#pragma once

#include "warp.cuh"

constexpr int kChunk = 4 * kWarp;  // columns

#if __CUDA_ARCH__ >= 900
DEVICE float4 readChunk(const float* chunk, int columns) {
  return 4 * laneIndex() < columns ? __ldcg(reinterpret_cast<const float4*>(chunk) + laneIndex())
                                   : zero4();
}

DEVICE void addToChunk(float* chunk, int columns, float4 change) {
  if (4 * laneIndex() < columns) atomicAdd(reinterpret_cast<float4*>(chunk) + laneIndex(), change);
}
#else
// Older cards add one float at a time, so a lane takes every 32nd column: each add is then
// coalesced.
DEVICE float4 readChunk(const float* chunk, int columns) {
  auto read = [=](int part) {
    int column = part * kWarp + laneIndex();
    return column < columns ? __ldcg(chunk + column) : 0;
  };
  return make_float4(read(0), read(1), read(2), read(3));
}

DEVICE void addToChunk(float* chunk, int columns, float4 change) {
  auto add = [=](int part, float value) {
    int column = part * kWarp + laneIndex();
    if (column < columns) atomicAdd(chunk + column, value);
  };
  add(0, change.x), add(1, change.y), add(2, change.z), add(3, change.w);
}
#endif

// One lane starts a whole row on its way to L2.
DEVICE void prefetchRow([[maybe_unused]] const float* row, [[maybe_unused]] int columns) {
#ifdef __CUDA_ARCH__
#pragma unroll 1
  for (int column = 0; column < columns; column += kWarp) {
    asm volatile("prefetch.global.L2 [%0];" ::"l"(row + column));
  }
#endif
}
