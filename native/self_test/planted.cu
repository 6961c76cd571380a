// Kernels for the stand-in's self-test: some right, some with a planted fault.

constexpr unsigned kAllLanes = 0xffffffff;
constexpr int kBoundedThreads = 64;

extern "C" __global__ void __launch_bounds__(kBoundedThreads)
    add_at(float* values, long long offset, float amount) {
  values[offset + threadIdx.x] += amount;
}

extern "C" __global__ void store_at(float* values, int offset) { values[offset] = 1; }

extern "C" __global__ void copy_vector_from(float* values, int offset) {
  *reinterpret_cast<float4*>(values) = *reinterpret_cast<const float4*>(values + offset);
}

extern "C" __global__ void number_blocks(float* values) {
  const int turn = atomicAdd(values, 1);
  values[1 + turn] = blockIdx.x + gridDim.x * (blockIdx.y + gridDim.y * blockIdx.z);
}

// Sums the thread numbers of all warps but the first, which returns early.
extern "C" __global__ void sum_later_warps(float* total) {
  __shared__ float of_warp[32];
  const unsigned warp = threadIdx.x / 32;
  if (warp == 0) return;
  float sum = threadIdx.x;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(kAllLanes, sum, step);
  if (threadIdx.x % 32 == 0) of_warp[warp] = sum;
  __syncthreads();
  if (threadIdx.x != 32) return;
  *total = 0;
  for (unsigned w = 1; w < blockDim.x / 32; w++) *total += of_warp[w];
}

// The two halves of a warp rotate their values a different number of times, then vote together.
extern "C" __global__ void rotate_halves(float* values) {
  const int lane = threadIdx.x, half = lane / 16;
  int value = lane;
  for (int turn = 0; turn <= 2 * half; turn++) {
    value = __shfl_sync(0xffffu << 16 * half, value, lane + 1, 16);
  }
  values[lane] = value + 100 * __popc(__ballot_sync(kAllLanes, value < 5));
}

extern "C" __global__ void barrier_for_half_a_warp(float*) {
  if (threadIdx.x < 16) __syncthreads();
}

extern "C" __global__ void barrier_for_each_warp(float*) {
  if (threadIdx.x < 32) {
    __syncthreads();
  } else {
    __syncthreads();
  }
}

template <bool with_barrier>
__device__ void broadcast(float* values) {
  __shared__ __align__(16) float message;
  if (threadIdx.x == 0) message = 7;
  if (with_barrier) __syncthreads();
  values[threadIdx.x] = message;
}

#define BROADCAST(suffix, with_barrier) \
  extern "C" __global__ void broadcast_##suffix(float* values) { broadcast<with_barrier>(values); }
BROADCAST(with_barrier, true)
BROADCAST(without_barrier, false)
