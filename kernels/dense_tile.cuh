// One block's square tile of a dense product, 64 × Quads on a side. The operands pass through
// shared memory kDepth terms at a time, and the next ones are fetched while these are multiplied.
#pragma once

#include "warp.cuh"

constexpr int kDepth = 16;
constexpr int kQuadSide = 64;

// Two blocks with large tiles leave 128 registers a thread, which only Hopper's code manages with.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ == 900
constexpr int kTileBlocks = 2;
#else
constexpr int kTileBlocks = 1;
#endif

// One side of a product. Its `extent` rows or columns become the output's; the other index is
// summed.
template <bool SummedAlongRows>
struct Operand {
  const float4* data;
  int stride;
  int extent;

  // Which of the 64 × kDepth values this thread carries: four in a row, from (line, term) on.
  static DEVICE int line() { return SummedAlongRows ? threadIdx.x / 4 : threadIdx.x % 16 * 4; }
  static DEVICE int term() { return SummedAlongRows ? threadIdx.x % 4 * 4 : threadIdx.x / 16; }

  DEVICE float4 fetch(int firstLine, int firstTerm, int endTerm) const {
    int l = firstLine + line(), t = firstTerm + term();
    if (l >= extent || t >= endTerm) return zero4();
    return __ldg(SummedAlongRows ? rowOf(data, l, stride) + t / 4 : rowOf(data, t, stride) + l / 4);
  }

  template <int Width>
  static DEVICE void stage(float (&tile)[kDepth][Width], int firstLine, float4 values) {
    int l = firstLine + line(), t = term();
    if (SummedAlongRows) {
      tile[t][l] = values.x;
      tile[t + 1][l] = values.y;
      tile[t + 2][l] = values.z;
      tile[t + 3][l] = values.w;
    } else {
      *reinterpret_cast<float4*>(&tile[t][l]) = values;
    }
  }
};

template <int Quads>
struct DenseTile {
  static constexpr int kSide = kQuadSide * Quads;

  // A thread owns one 4 × 4 patch in each 64 × 64 quad.
  float4 sums[Quads][4][Quads] = {};

  static DEVICE int patchRow() { return threadIdx.x / 16 * 4; }
  static DEVICE int patchColumn() { return threadIdx.x % 16 * 4; }

  template <class A, class B>
  DEVICE void accumulate(A a, B b, int firstTerm, int endTerm) {
    // The padding spreads the transposing stores over the banks.
    __shared__ __align__(16) float aTile[kDepth][kSide + 4];
    __shared__ __align__(16) float bTile[kDepth][kSide + 4];
    float4 aNext[Quads], bNext[Quads];
    auto fetch = [&](int term) {
#pragma unroll
      for (int q = 0; q < Quads; q++) {
        aNext[q] = a.fetch(blockIdx.x * kSide + q * kQuadSide, term, endTerm);
        bNext[q] = b.fetch(blockIdx.y * kSide + q * kQuadSide, term, endTerm);
      }
    };
    fetch(firstTerm);
    for (int term = firstTerm; term < endTerm; term += kDepth) {
#pragma unroll
      for (int q = 0; q < Quads; q++) {
        A::stage(aTile, q * kQuadSide, aNext[q]);
        B::stage(bTile, q * kQuadSide, bNext[q]);
      }
      __syncthreads();
      fetch(term + kDepth);
#pragma unroll
      for (int t = 0; t < kDepth; t++) addOuterProduct(aTile[t], bTile[t]);
      __syncthreads();
    }
  }

  DEVICE void store(Finish finish, float4* out, int rows, int stride) const {
#pragma unroll
    for (int down = 0; down < Quads; down++) {
#pragma unroll
      for (int r = 0; r < 4; r++) {
#pragma unroll
        for (int across = 0; across < Quads; across++) {
          int row = blockIdx.x * kSide + down * kQuadSide + patchRow() + r;
          int column = (blockIdx.y * kSide + across * kQuadSide + patchColumn()) / 4;
          if (row < rows && column < stride) {
            rowOf(out, row, stride)[column] = finish(sums[down][r][across], row, column);
          }
        }
      }
    }
  }

 private:
  DEVICE void addOuterProduct(const float* aLine, const float* bLine) {
#pragma unroll
    for (int down = 0; down < Quads; down++) {
      float4 a = *reinterpret_cast<const float4*>(aLine + down * kQuadSide + patchRow());
#pragma unroll
      for (int across = 0; across < Quads; across++) {
        float4 b = *reinterpret_cast<const float4*>(bLine + across * kQuadSide + patchColumn());
        addScaled(sums[down][0][across], a.x, b);
        addScaled(sums[down][1][across], a.y, b);
        addScaled(sums[down][2][across], a.z, b);
        addScaled(sums[down][3][across], a.w, b);
      }
    }
  }
};

// Stamps out a kernel with small tiles, which fill the card sooner, and one with large tiles.
#define FOR_EACH_TILE_SIZE(define) define(1) define(2)
