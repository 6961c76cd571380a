// copy_columns: a band of columns from one matrix to another. A band starts anywhere, so a thread
// moves one float, and strides count floats.
// Bound   memory.
#include "warp.cuh"

KERNEL copy_columns(const float* source, int sourceStride, float* target, int targetStride,
                    int columns, long long values) {
  long long at = threadIndex();
  if (at >= values) return;
  long long row = at / columns;
  int column = at - row * columns;
  rowOf(target, row, targetStride)[column] = rowOf(source, row, sourceStride)[column];
}
