// The counter-based generator of Seed.java, bit for bit, so that both back ends draw the same
// samples.
#pragma once

#include "warp.cuh"

struct Seed {
  unsigned long long key;

  static DEVICE unsigned long long mix(unsigned long long z) {
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9ull;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBull;
    return z ^ (z >> 31);
  }

  DEVICE unsigned long long bits(unsigned long long counter) const {
    return mix(key + (counter + 1) * 0x9E3779B97F4A7C15ull);
  }

  DEVICE Seed child(unsigned long long index) const { return {mix(~bits(index))}; }

  DEVICE float uniform(unsigned long long counter) const {
    return static_cast<float>(bits(counter) >> 40) * 0x1p-24f;
  }

  DEVICE int below(unsigned long long counter, int bound) const {
    return static_cast<int>(__umul64hi(bits(counter), bound));
  }

  // AliasTable.draw.
  DEVICE int draw(unsigned long long counter, const float* keep, const int* alias,
                  int count) const {
    int bucket = below(2 * counter, count);
    return uniform(2 * counter + 1) < keep[bucket] ? bucket : alias[bucket];
  }
};
