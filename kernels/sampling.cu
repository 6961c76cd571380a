// Random draws: starting values, and each step's negatives.
#include "pools.cuh"
#include "random.cuh"

KERNEL fill_uniform(float4* out, long long vectors, int columns, int stride, float radius,
                    unsigned long long key) {
  long long at = threadIndex();
  if (at >= vectors) return;
  long long row = at / stride;
  int first = static_cast<int>(at % stride) * 4;
  auto value = [=](int column) {
    return column < columns ? radius * (2 * Seed{key}.uniform(row * columns + column) - 1) : 0;
  };
  out[at] = make_float4(value(first), value(first + 1), value(first + 2), value(first + 3));
}

// One warp fills one row of the pools. `shares` holds b and then a, and `means` their mean vectors.
// The step comes from the device, so a replayed graph draws anew.
KERNEL draw_negatives(const float* keep, const int* alias, const float* shares, int nodes,
                      float push, unsigned long long key, const int* step, const float4* x,
                      const float4* means, float4* pools, PoolWeights* weights, int rows,
                      int stride) {
  long long row = warpIndex();
  if (row >= rows) return;
  int place = row % kPool;
  const float4* source;
  PoolWeights weight;
  if (place < kDraws) {
    int node = Seed{key}.draw(static_cast<long long>(*step) * rows + row, keep, alias, nodes);
    float b = shares[node], a = shares[nodes + node];
    float scale = 2 * push / kDraws / (a + b);
    source = rowOf(x, node, stride);
    weight = PoolWeights{scale * b, scale * a};
  } else {
    source = rowOf(means, place - kDraws, stride);
    weight = place == kDraws ? PoolWeights{push, 0} : PoolWeights{0, push};
  }
  for (int column = laneIndex(); column < stride; column += kWarp) {
    rowOf(pools, row, stride)[column] = source[column];
  }
  if (laneIndex() == 0) weights[row] = weight;
}

KERNEL tick(int* step) {
  if (threadIndex() == 0) ++*step;
}
