// mean_pool: out = tanh(bias + W words), where row i of W holds each word's share of text i.
// The pooled sum never reaches memory. Backward: activation_backward, then sparse_product with Wᵀ.
// Moves   4d + 8 bytes for 2d flops per distinct word of a text.
// Bound   L2 for the frequent words, memory for the rest.
#include "gather.cuh"

KERNEL mean_pool(const Piece* pieces, int count, const int* indices, const float* shares,
                 const float4* words, const float4* bias, int biasStride, float biasWeight,
                 float4* slots, float4* out, int stride) {
  gatherPiece(pieces, count, WeightedRow{indices, shares, words, stride},
              Finish{bias, biasStride, biasWeight, true}, slots, out, stride);
}
