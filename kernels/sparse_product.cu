// sparse_product: out = A x + beta addend. With A transposed it is also mean-pooling's backward
// pass.
// Moves   4d + 8 bytes for 2d flops per entry.
// Bound   memory, or L2 where x fits there.
#include "gather.cuh"

KERNEL sparse_product(const Piece* pieces, int count, const int* indices, const float* values,
                      const float4* x, const float4* addend, int addendStride, float beta,
                      float4* slots, float4* out, int stride) {
  gatherPiece(pieces, count, WeightedRow{indices, values, x, stride},
              Finish{addend, addendStride, beta, false}, slots, out, stride);
}

// The second pass of every gather: adds up the slots of each cut row, in order.
KERNEL merge_pieces(const Piece* merges, int count, const float4* slots, const float4* addend,
                    int addendStride, float beta, int activate, float4* out, int stride) {
  auto slot = [=](float4& sum, int, int index, int column) {
    addScaled(sum, 1, __ldg(rowOf(slots, index, stride) + column));
  };
  gatherPiece(merges, count, slot, Finish{addend, addendStride, beta, activate != 0}, nullptr, out,
              stride);
}
