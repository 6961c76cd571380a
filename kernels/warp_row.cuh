// A matrix row in the registers of one warp: each lane holds Chunks float4s, 128 columns apart.
#pragma once

#include "warp.cuh"

template <int Chunks>
struct WarpRow {
  // Rows to load before using the first: enough to hide latency, too few to spill.
  static constexpr int kInFlight = Chunks <= 2 ? 4 : 2;

  float4 part[Chunks];

  // Loads zeros where the row is not `wanted`.
  static DEVICE WarpRow load(const float4* matrix, long long row, int stride, bool wanted = true) {
    WarpRow result;
#pragma unroll
    for (int c = 0; c < Chunks; c++) {
      int column = c * kWarp + laneIndex();
      result.part[c] = wanted && column < stride ? rowOf(matrix, row, stride)[column] : zero4();
    }
    return result;
  }

  static DEVICE WarpRow zero() { return load(nullptr, 0, 0, false); }

  // Calls visit(t, row) with the row that lane t has `named`, for each of the first `count` lanes,
  // and perhaps with a few zero rows after them.
  template <class Visit>
  static DEVICE void forEachNamed(const float4* matrix, int stride, int named, int count,
                                  Visit visit) {
    for (int first = 0; first < count; first += kInFlight) {
      WarpRow rows[kInFlight];
#pragma unroll
      for (int i = 0; i < kInFlight; i++) {
        rows[i] = load(matrix, __shfl_sync(kAllLanes, named, first + i), stride, first + i < count);
      }
#pragma unroll
      for (int i = 0; i < kInFlight; i++) visit(first + i, rows[i]);
    }
  }

  DEVICE void store(float4* row, int stride) const {
#pragma unroll
    for (int c = 0; c < Chunks; c++) {
      int column = c * kWarp + laneIndex();
      if (column < stride) row[column] = part[c];
    }
  }

  DEVICE void add(float weight, const WarpRow& other) {
#pragma unroll
    for (int c = 0; c < Chunks; c++) addScaled(part[c], weight, other.part[c]);
  }

  DEVICE float dot(const WarpRow& other) const {
    float sum = 0;
#pragma unroll
    for (int c = 0; c < Chunks; c++) sum += dot4(part[c], other.part[c]);
    return warpSum(sum);
  }
};

// Stamps out a kernel for rows of up to 128, 256, 512 and 1,024 columns.
#define FOR_EACH_ROW_WIDTH(define) define(1) define(2) define(4) define(8)
