// A warp's product of a 16 × 8 and an 8 × 8 matrix, as exact as float32. With q = quadIndex() and
// t = quadLane(), a lane holds these (row, column) values, as mma.m16n8k8 lays them out:
//   a    x (q, t)     y (q + 8, t)    z (q, t + 4)    w (q + 8, t + 4)
//   b    x (t, q)     y (t + 4, q)
//   sum  x (q, 2t)    y (q, 2t + 1)   z (q + 8, 2t)   w (q + 8, 2t + 1)
#pragma once

#include "warp.cuh"

constexpr int kMmaRows = 16;
constexpr int kMmaColumns = 8;

DEVICE int quadIndex() { return laneIndex() / 4; }

DEVICE int quadLane() { return laneIndex() % 4; }

// Over the lanes that share a row of a sum.
DEVICE float sumAlongRow(float value) {
  value += __shfl_xor_sync(kAllLanes, value, 1);
  return value + __shfl_xor_sync(kAllLanes, value, 2);
}

DEVICE float maxAlongRow(float value) {
  value = fmaxf(value, __shfl_xor_sync(kAllLanes, value, 1));
  return fmaxf(value, __shfl_xor_sync(kAllLanes, value, 2));
}

// Over the lanes that share a column of a sum.
DEVICE float sumAlongColumn(float value) {
#pragma unroll
  for (int step = 4; step < kWarp; step *= 2) value += __shfl_xor_sync(kAllLanes, value, step);
  return value;
}

#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 800

// The leading bits, which are all that a tensor core reads.
DEVICE float tf32(float x) { return __int_as_float(__float_as_int(x) & ~0x1fff); }

DEVICE void addTf32Product(float4& sum, float4 a, float2 b) {
  asm volatile(
      "mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sum.x), "+f"(sum.y), "+f"(sum.z), "+f"(sum.w)
      : "r"(__float_as_int(a.x)), "r"(__float_as_int(a.y)), "r"(__float_as_int(a.z)),
        "r"(__float_as_int(a.w)), "r"(__float_as_int(b.x)), "r"(__float_as_int(b.y)));
}

// Three products of leading bits and remainders. Tensor cores round their sums towards zero, so
// the running sum stays outside them.
DEVICE void addProduct(float4& sum, float4 a, float2 b) {
  float4 aHigh = make_float4(tf32(a.x), tf32(a.y), tf32(a.z), tf32(a.w));
  float2 bHigh = make_float2(tf32(b.x), tf32(b.y));
  addScaled(a, -1, aHigh);
  float4 product = zero4();
  addTf32Product(product, a, bHigh);
  addTf32Product(product, aHigh, make_float2(b.x - bHigh.x, b.y - bHigh.y));
  addTf32Product(product, aHigh, bHigh);
  addScaled(sum, 1, product);
}

#else

DEVICE void addProduct(float4& sum, float4 a, float2 b) {
  auto addTerm = [&](int t, float upper, float lower, float across) {
    int inRow = 4 * quadIndex() + t, inColumn = 8 * quadLane() + t;
    upper = __shfl_sync(kAllLanes, upper, inRow);
    lower = __shfl_sync(kAllLanes, lower, inRow);
    float left = __shfl_sync(kAllLanes, across, inColumn);
    float right = __shfl_sync(kAllLanes, across, inColumn + 4);
    sum = make_float4(fmaf(upper, left, sum.x), fmaf(upper, right, sum.y), fmaf(lower, left, sum.z),
                      fmaf(lower, right, sum.w));
  };
#pragma unroll 1
  for (int t = 0; t < 4; t++) {
    addTerm(t, a.x, a.y, b.x);
    addTerm(t, a.z, a.w, b.y);
  }
}

#endif
