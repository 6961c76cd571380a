package weft.compute.cpu;

import static weft.compute.cpu.Lanes.LANES;

/** One worker's lists for a batch of gathered rows, small enough to stay in the L1 cache. */
final class Scratch {
  static final int BATCH = 64;

  final int[] rows = new int[BATCH + 1];
  final float[] weights = new float[BATCH + LANES];
  final float[] otherWeights = new float[BATCH + LANES];
  final float[] dots = new float[(BATCH + RowLoops.DOT_GROUP + 1) * LANES];
  final float[] loss = new float[LANES];

  /** The dot product of a row with one row of a table. */
  float dot(long x, long table, long rowBytes, int row) {
    rows[0] = row;
    RowLoops.dots(x, table, rowBytes, rows, 0, 1, dots);
    return dots[0];
  }
}
