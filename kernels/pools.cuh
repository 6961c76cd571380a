// The pools of negatives that groups of nodes share. EdgeSamples.java explains them.
#pragma once

constexpr int kPool = 32;
constexpr int kDraws = kPool - 2;  // the two mean vectors close each pool
constexpr int kGroup = 48;

// A pool's row pushes node i with weight a_i onSource + b_i onNoise.
struct __align__(8) PoolWeights {
  float onSource, onNoise;
};
