// What every kernel assumes: matrices are row-major float32 whose rows are padded with zeros to
// whole float4s, `stride` counts float4s, and a block has kBlock threads.
#pragma once

constexpr int kWarp = 32;
constexpr int kBlock = 256;
constexpr unsigned kAllLanes = 0xffffffffu;

#define KERNEL extern "C" __global__ __launch_bounds__(kBlock) void
// For kernels that hold much in registers: the compiler may use all that leave room for `blocks`.
#define KERNEL_FITTING(blocks) extern "C" __global__ __launch_bounds__(kBlock, blocks) void
#define DEVICE __device__ __forceinline__

DEVICE int laneIndex() { return threadIdx.x % kWarp; }

DEVICE long long threadIndex() { return static_cast<long long>(blockIdx.x) * kBlock + threadIdx.x; }

DEVICE long long warpIndex() { return threadIndex() / kWarp; }

// Tables pass 2^31 values, so offsets are 64-bit.
template <class T>
DEVICE T* rowOf(T* matrix, long long row, int stride) {
  return matrix + row * stride;
}

DEVICE float4 zero4() { return make_float4(0, 0, 0, 0); }

DEVICE float4 scaled(float weight, float4 x) {
  return make_float4(weight * x.x, weight * x.y, weight * x.z, weight * x.w);
}

DEVICE void addScaled(float4& sum, float weight, float4 x) {
  sum = make_float4(fmaf(weight, x.x, sum.x), fmaf(weight, x.y, sum.y), fmaf(weight, x.z, sum.z),
                    fmaf(weight, x.w, sum.w));
}

DEVICE float4 tanh4(float4 x) {
  return make_float4(tanhf(x.x), tanhf(x.y), tanhf(x.z), tanhf(x.w));
}

// A gradient taken back through the tanh that gave y.
DEVICE float4 throughTanh(float4 y, float4 g) {
  return make_float4(g.x * (1 - y.x * y.x), g.y * (1 - y.y * y.y), g.z * (1 - y.z * y.z),
                     g.w * (1 - y.w * y.w));
}

DEVICE float dot4(float4 a, float4 b) {
  return fmaf(a.x, b.x, fmaf(a.y, b.y, fmaf(a.z, b.z, a.w * b.w)));
}

DEVICE float warpSum(float value) {
#pragma unroll
  for (int step = kWarp / 2; step > 0; step /= 2) value += __shfl_xor_sync(kAllLanes, value, step);
  return value;
}

DEVICE float warpMax(float value) {
#pragma unroll
  for (int step = kWarp / 2; step > 0; step /= 2) {
    value = fmaxf(value, __shfl_xor_sync(kAllLanes, value, step));
  }
  return value;
}

// By one warp, at any width.
DEVICE float rowDot(const float4* left, const float4* right, int stride) {
  float sum = 0;
  for (int column = laneIndex(); column < stride; column += kWarp) {
    sum += dot4(left[column], right[column]);
  }
  return warpSum(sum);
}

DEVICE float logistic(float score) { return __fdividef(1, 1 + __expf(-score)); }

DEVICE float softplus(float score) { return log1pf(expf(-fabsf(score))) + fmaxf(score, 0); }

// The last step of a product: value = sum + beta addend, through tanh if asked.
struct Finish {
  const float4* addend;
  int addendStride;  // zero where one row, a bias, serves all
  float beta;
  bool activate;

  DEVICE float4 operator()(float4 sum, long long row, int column) const {
    if (beta != 0) addScaled(sum, beta, rowOf(addend, row, addendStride)[column]);
    return activate ? tanh4(sum) : sum;
  }
};
