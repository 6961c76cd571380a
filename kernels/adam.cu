// adam: one update of a whole table. The step comes from the device, so a replayed graph stays
// right.
// Moves   28 bytes per value.
// Bound   memory.
#include "warp.cuh"

KERNEL adam(float4* values, const float4* gradient, float4* mean, float4* square, long long vectors,
            float rate, float meanDecay, float squareDecay, float epsilon, const int* step) {
  long long at = threadIndex();
  if (at >= vectors) return;
  float4 x = values[at], g = gradient[at], m = mean[at], v = square[at];
  float squareBias = sqrtf(-expm1f(*step * logf(squareDecay)));
  float stepRate = rate * squareBias / -expm1f(*step * logf(meanDecay));
  auto update = [=](float& value, float slope, float& first, float& second) {
    first += (slope - first) * (1 - meanDecay);
    second += (slope * slope - second) * (1 - squareDecay);
    value -= stepRate * first / (sqrtf(second) + epsilon * squareBias);
  };
  update(x.x, g.x, m.x, v.x);
  update(x.y, g.y, m.y, v.y);
  update(x.z, g.z, m.z, v.z);
  update(x.w, g.w, m.w, v.w);
  values[at] = x;
  mean[at] = m;
  square[at] = v;
}
