// Dot products of whole rows, one warp each, at any width.
// Bound   memory.
#include "warp.cuh"

KERNEL normalize_rows(float4* matrix, int rows, int stride, float length) {
  if (warpIndex() >= rows) return;
  float4* row = rowOf(matrix, warpIndex(), stride);
  float square = rowDot(row, row, stride);
  float scale = square == 0 ? 0 : length / sqrtf(square);
  for (int column = laneIndex(); column < stride; column += kWarp) {
    row[column] = scaled(scale, row[column]);
  }
}

KERNEL pair_dots(const float4* matrix, int stride, const int* left, const int* right, int pairs,
                 float* dots) {
  long long pair = warpIndex();
  if (pair >= pairs) return;
  float dot = rowDot(rowOf(matrix, left[pair], stride), rowOf(matrix, right[pair], stride), stride);
  if (laneIndex() == 0) dots[pair] = dot;
}
