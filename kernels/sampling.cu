// Random draws: starting values, and the turns that give each edge its negatives in one step.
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

// EdgeSamples.java explains the turns. The step comes from the device, so a replayed graph draws anew.
KERNEL draw_negatives(int* turns, int negatives, int edges, unsigned long long key,
                      const int* step) {
  if (threadIndex() >= negatives) return;
  turns[threadIndex()] =
      Seed{key}.below(static_cast<long long>(*step) * negatives + threadIndex(), edges);
}

KERNEL tick(int* step) {
  if (threadIndex() == 0) ++*step;
}
