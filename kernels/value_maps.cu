// Maps that treat each value alone, in place. Both leave a zero as it is, and so the padding.
// Bound   memory.
#include "warp.cuh"

KERNEL multiply_by_ratio(float4* values, const float4* numerator, const float4* denominator,
                         long long vectors, float least) {
  long long at = threadIndex();
  if (at >= vectors) return;
  auto update = [=](float value, float above, float below) {
    float result = value * above / fmaxf(below, least * least);
    return result > 0 ? fmaxf(result, least) : 0;
  };
  float4 x = values[at], a = numerator[at], b = denominator[at];
  values[at] = make_float4(update(x.x, a.x, b.x), update(x.y, a.y, b.y), update(x.z, a.z, b.z),
                           update(x.w, a.w, b.w));
}

KERNEL positive_log(float4* values, long long vectors) {
  long long at = threadIndex();
  if (at >= vectors) return;
  auto update = [](float value) { return logf(fmaxf(value, 1)); };
  float4 x = values[at];
  values[at] = make_float4(update(x.x), update(x.y), update(x.z), update(x.w));
}
