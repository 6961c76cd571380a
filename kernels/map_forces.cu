// map_pulls, map_pushes: the two sums of t-SNE's gradient, both exact. A card needs no tree at the
// 100,000 points of a map: it takes all pairs, a tile of shared memory at a time.
// Moves   pulls: 16 bytes for 10 flops per affinity. Pushes: 8 bytes per 256 pairs of 13 flops.
// Bound   pulls: memory. Pushes: arithmetic.
#include "warp.cuh"

// A warp takes one point.
KERNEL map_pulls(const float2* points, int count, const int* offsets, const int* others,
                 const float* affinities, float2* pulls) {
  long long point = warpIndex();
  if (point >= count) return;
  float2 own = points[point];
  float pullX = 0, pullY = 0;
  for (int entry = offsets[point] + laneIndex(); entry < offsets[point + 1]; entry += kWarp) {
    float2 other = points[others[entry]];
    float dx = own.x - other.x, dy = own.y - other.y;
    float strength = __fdividef(affinities[entry], fmaf(dx, dx, fmaf(dy, dy, 1)));
    pullX = fmaf(strength, dx, pullX);
    pullY = fmaf(strength, dy, pullY);
  }
  pullX = warpSum(pullX);
  pullY = warpSum(pullY);
  if (laneIndex() == 0) pulls[point] = make_float2(pullX, pullY);
}

// A thread takes one point.
KERNEL map_pushes(const float2* points, int count, float2* pushes, float* weights) {
  __shared__ float2 tile[kBlock];
  long long point = threadIndex();
  float2 own = points[point < count ? point : 0];
  float pushX = 0, pushY = 0, total = 0;
  for (int first = 0; first < count; first += kBlock) {
    int held = min(kBlock, count - first);
    if (static_cast<int>(threadIdx.x) < held) tile[threadIdx.x] = points[first + threadIdx.x];
    __syncthreads();
    // A tile has sums of its own, or the many far terms would be rounded away.
    float tileX = 0, tileY = 0, tileTotal = 0;
#pragma unroll 8
    for (int other = 0; other < held; other++) {
      float dx = own.x - tile[other].x, dy = own.y - tile[other].y;
      float weight = __fdividef(1, fmaf(dx, dx, fmaf(dy, dy, 1)));
      tileTotal += weight;
      tileX = fmaf(weight * weight, dx, tileX);
      tileY = fmaf(weight * weight, dy, tileY);
    }
    pushX += tileX;
    pushY += tileY;
    total += tileTotal;
    __syncthreads();
  }
  if (point >= count) return;
  pushes[point] = make_float2(pushX, pushY);
  weights[point] = total;
}
