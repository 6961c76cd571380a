// text_convolution: out = tanh(bias + Σ_r pooled_r kernel_r), over the positions r of the window.
// Pooling came first, so a text costs one product per position and not one per word. The sum stays
// in registers from the first position to the tanh.
// Backward: activation_backward, then the products of dense_product.cu.
// Bound   arithmetic: 2 l d² flops for 4 (l + 1) d bytes per text.
#include "dense_tile.cuh"

template <int Quads>
DEVICE void textConvolution(const float4* pooled, int pooledStride, const float4* kernel,
                            const float4* bias, int window, int texts, int columns, int depth,
                            float4* out, int stride) {
  DenseTile<Quads> tile;
  for (long long r = 0; r < window; r++) {
    tile.accumulate(Operand<true>{rowOf(pooled, r * texts, pooledStride), pooledStride, texts},
                    Operand<false>{rowOf(kernel, r * depth, stride), stride, columns}, 0, depth);
  }
  tile.store(Finish{bias, 0, 1, true}, out, texts, stride);
}

#define TEXT_CONVOLUTION(Quads)                                                                    \
  KERNEL_FITTING(kTileBlocks)                                                                      \
  text_convolution_##Quads(const float4* pooled, int pooledStride, const float4* kernel,           \
                           const float4* bias, int window, int texts, int columns, int depth,      \
                           float4* out, int stride) {                                              \
    textConvolution<Quads>(pooled, pooledStride, kernel, bias, window, texts, columns, depth, out, \
                           stride);                                                                \
  }
FOR_EACH_TILE_SIZE(TEXT_CONVOLUTION)

// gradient *= 1 − y², where y came out of tanh.
KERNEL activation_backward(const float4* activated, float4* gradient, long long vectors) {
  long long at = threadIndex();
  if (at >= vectors) return;
  gradient[at] = throughTanh(activated[at], gradient[at]);
}
