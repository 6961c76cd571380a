// dense_product: out = a b + beta out, with b as it is or transposed, and out = aᵀ b for tall a and
// b. They also carry the text convolution's backward pass. cuBLAS takes large ones where it loads.
// Bound   arithmetic: a large tile does 32 flops per byte that it reads.
#include "dense_tile.cuh"

template <int Quads, bool TransposeB>
DEVICE void denseProduct(const float4* a, int aStride, const float4* b, int bStride, int rows,
                         int columns, int depth, float beta, float4* out, int stride) {
  DenseTile<Quads> tile;
  tile.accumulate(Operand<true>{a, aStride, rows}, Operand<TransposeB>{b, bStride, columns}, 0,
                  depth);
  tile.store(Finish{out, stride, beta, false}, out, rows, stride);
}

// The output is too small to fill the card, so blockIdx.z takes a part of the rows; add_parts
// follows.
template <int Quads>
DEVICE void transposeProduct(const float4* a, int aStride, const float4* b, int rows, int columns,
                             int depth, int partDepth, float4* parts, int stride) {
  int first = blockIdx.z * partDepth;
  DenseTile<Quads> tile;
  tile.accumulate(Operand<false>{a, aStride, rows}, Operand<false>{b, stride, columns}, first,
                  first + min(partDepth, depth - first));
  tile.store(Finish{}, rowOf(parts, static_cast<long long>(blockIdx.z) * rows, stride), rows,
             stride);
}

#define DENSE_PRODUCT(name, Quads, TransposeB)                                               \
  KERNEL_FITTING(kTileBlocks)                                                                \
  name(const float4* a, int aStride, const float4* b, int bStride, int rows, int columns,    \
       int depth, float beta, float4* out, int stride) {                                     \
    denseProduct<Quads, TransposeB>(a, aStride, b, bStride, rows, columns, depth, beta, out, \
                                    stride);                                                 \
  }

#define DENSE_PRODUCTS(Quads)                                                                     \
  DENSE_PRODUCT(dense_product_##Quads, Quads, false)                                              \
  DENSE_PRODUCT(product_by_transpose_##Quads, Quads, true)                                        \
  KERNEL_FITTING(kTileBlocks)                                                                     \
  transpose_product_##Quads(const float4* a, int aStride, const float4* b, int rows, int columns, \
                            int depth, int partDepth, float4* parts, int stride) {                \
    transposeProduct<Quads>(a, aStride, b, rows, columns, depth, partDepth, parts, stride);       \
  }
FOR_EACH_TILE_SIZE(DENSE_PRODUCTS)

KERNEL add_parts(const float4* parts, int count, long long vectors, float4* out) {
  long long at = threadIndex();
  if (at >= vectors) return;
  float4 sum = zero4();
#pragma unroll 8
  for (int part = 0; part < count; part++) addScaled(sum, 1, __ldg(parts + part * vectors + at));
  out[at] = sum;
}
