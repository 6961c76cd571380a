// logistic_sums: with z = scores + bias, turns the scores into σ(z) and adds up ln(1 + exp z) and
// σ(z) down each column, so that only those sums leave the card. A thread takes one column of
// `summedRows` rows, and neighbouring threads take neighbouring columns. `stride` counts floats.
// Moves   8 bytes a score.
// Bound   memory.
#include "warp.cuh"

KERNEL logistic_sums(float* scores, int rows, int columns, int stride, const float* bias,
                     int summedRows, int parts, float* sums) {
  long long part = threadIndex() / columns;
  int column = static_cast<int>(threadIndex() % columns);
  if (part >= parts) return;
  long long first = part * summedRows;
  int count = min(summedRows, static_cast<int>(rows - first));
  float shift = bias[column], losses = 0, slopes = 0;
  for (int row = 0; row < count; row++) {
    float* score = rowOf(scores, first + row, stride) + column;
    float z = *score + shift;
    float slope = logistic(z);
    *score = slope;
    losses += softplus(z);
    slopes += slope;
  }
  rowOf(sums, part, stride)[column] = losses;
  rowOf(sums, parts + part, stride)[column] = slopes;
}
