// The part of CUDA C++ that the kernels use, in plain C++, so that g++ compiles them unchanged.
#pragma once

#include <math.h>

#include <cstdint>
#include <type_traits>

#include "fiber.h"

#ifdef LIST_KERNELS  // native/build finds the kernels by these marks in the preprocessed source
#define __global__ KERNEL_MARK
#define __launch_bounds__(threads, ...) BOUNDS_MARK threads BOUNDS_MARK
#else
#define __global__
#define __launch_bounds__(...)
#endif
#define __device__
#define __host__
#define __forceinline__ inline __attribute__((always_inline))
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __shared__ static  // blocks run one at a time

#define threadIdx (stand_in::running->index)
#define blockIdx stand_in::block_index
#define blockDim stand_in::block_extent
#define gridDim stand_in::grid_extent
constexpr int warpSize = stand_in::kWarpSize;

#define VECTOR_TYPES(name, T)                                \
  struct alignas(2 * sizeof(T)) name##2 { T x, y; };         \
  struct alignas(4 * sizeof(T)) name##4 { T x, y, z, w; };   \
  inline name##2 make_##name##2(T x, T y) { return {x, y}; } \
  inline name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
VECTOR_TYPES(float, float)
VECTOR_TYPES(int, int)
VECTOR_TYPES(uint, unsigned)
#undef VECTOR_TYPES

// Threads working together.

__forceinline__ void __syncthreads(int line = __builtin_LINE()) {
  stand_in::park(stand_in::Wait::kBarrier, line);
}

__forceinline__ void __syncwarp(unsigned mask = ~0u) {
  stand_in::park(stand_in::Wait::kWarpBarrier, mask);
}

__forceinline__ unsigned __ballot_sync(unsigned mask, int predicate) {
  stand_in::running->offered = predicate != 0;
  stand_in::park(stand_in::Wait::kBallot, mask);
  return stand_in::running->received;
}

template <class T>
__forceinline__ T __shfl_sync(unsigned mask, T value, int lane, int width = warpSize) {
  stand_in::running->offered = __builtin_bit_cast(uint32_t, value);
  stand_in::running->source_lane = (threadIdx.x % warpSize & -width) | (lane & (width - 1));
  stand_in::park(stand_in::Wait::kShuffle, mask);
  return __builtin_bit_cast(T, stand_in::running->received);
}

// A lane may read from an earlier group of `width` lanes, but keeps its value for a later one.
template <class T>
__forceinline__ T __shfl_xor_sync(unsigned mask, T value, int flipped, int width = warpSize) {
  const int self = threadIdx.x % warpSize, other = (self ^ flipped) & (warpSize - 1);
  return __shfl_sync(mask, value, other <= (self | (width - 1)) ? other : self);
}

template <class T>
T atomicAdd(T* address, std::common_type_t<T> value) {
  const T old = *address;
  *address = old + value;
  return old;
}

template <class T>
__forceinline__ T __ldg(const T* address) {
  return *address;
}

template <class T>
__forceinline__ T __ldcg(const T* address) {
  return *address;
}

// Arithmetic. As on a card, min and max prefer a number to a NaN.

template <class A, class B, class T = std::common_type_t<A, B>>
T min(A a, B b) {
  return T(b) < T(a) || a != a ? b : a;
}

template <class A, class B, class T = std::common_type_t<A, B>>
T max(A a, B b) {
  return T(b) > T(a) || a != a ? b : a;
}

#define __expf expf  // glibc declares these two names but does not export them
#define __logf logf
inline float __fdividef(float a, float b) { return a / b; }
inline float rsqrtf(float x) { return 1 / sqrtf(x); }
inline float __int_as_float(int bits) { return __builtin_bit_cast(float, bits); }
inline int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
inline int __popc(unsigned bits) { return __builtin_popcount(bits); }
inline int __ffs(int bits) { return __builtin_ffs(bits); }
inline unsigned long long __umul64hi(unsigned long long a, unsigned long long b) {
  return static_cast<unsigned __int128>(a) * b >> 64;
}
