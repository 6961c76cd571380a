package weft.compute.cpu;

import static weft.compute.cpu.Lanes.LANES;

import java.util.Arrays;
import weft.compute.StridedMatrix;

/** One worker's lists for a batch of pairs of rows. */
final class Scratch {
  /** A batch this large hides the latencies of its stages, and its rows stay in cache. */
  static final int BATCH = 128;

  final int worker;

  int[] entries = new int[0];
  int[] left = new int[0];
  int[] right = new int[0];
  float[] weights = new float[0];
  float[] otherWeights = new float[0];
  float[] dots = new float[0];

  /** The pairs that have been listed, and the next one to be used. */
  int size;

  int next;

  private final float[] loss = new float[LANES];

  Scratch(int worker) {
    this.worker = worker;
  }

  /** Empties the lists, with room for {@code count} pairs. */
  void clear(int count) {
    size = 0;
    next = 0;
    if (left.length < count + RowLoops.DOT_GROUP) {
      int room = 2 * (count + RowLoops.DOT_GROUP);
      entries = new int[room];
      left = new int[room];
      right = new int[room];
      weights = new float[room + LANES];
      otherWeights = new float[room + LANES];
      dots = new float[(room + 1) * LANES];
    }
  }

  void add(int leftRow, int rightRow) {
    left[size] = leftRow;
    right[size++] = rightRow;
  }

  /** Fills {@link #dots} for the listed pairs. */
  void score(long leftTable, long rightTable, long rowBytes) {
    // The last group is filled up with a row that every table has.
    Arrays.fill(left, size, size + RowLoops.DOT_GROUP, 0);
    Arrays.fill(right, size, size + RowLoops.DOT_GROUP, 0);
    RowLoops.laneDots(leftTable, left, rightTable, right, rowBytes, size, dots);
    RowLoops.addLanes(dots, size);
  }

  /** Fills {@link #dots} with the squared lengths of a range of rows. */
  void scoreSquares(StridedMatrix x, int from, int to) {
    clear(to - from);
    for (int row = from; row < to; row++) {
      add(row, row);
    }
    score(x.address(), x.address(), x.rowBytes());
  }

  /** Applies {@link ValueLoops#logisticSlopes} to the dots and weights, and returns the loss. */
  float toSlopes(int count, float centre) {
    Arrays.fill(loss, 0);
    Arrays.fill(dots, count, count + LANES, 0);
    Arrays.fill(weights, count, count + LANES, 0);
    ValueLoops.decay(dots, otherWeights, count);
    ValueLoops.logisticSlopes(dots, otherWeights, weights, count, centre, loss);
    float sum = 0;
    for (float lane : loss) {
      sum += lane;
    }
    return sum;
  }
}
