package weft.compute.cpu;

import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;

/** The two loops over gathered rows. Rows are given by address and are {@code rowBytes} long. */
final class RowLoops {
  /** The pairs that {@link #laneDots} scores at once. */
  static final int DOT_GROUP = 4;

  private static final float[] EVEN_LANES = everySecondLane(0);
  private static final float[] ODD_LANES = everySecondLane(1);

  private RowLoops() {}

  /**
   * out = scale start + Σ weights[i] table[rows[i]], for i from {@code from} up to {@code to}.
   * Eight vectors of the sum stay in registers; past the row's end they repeat its last vector.
   */
  static void weightedSum(
      long table,
      long rowBytes,
      int[] rows,
      float[] weights,
      int from,
      int to,
      long start,
      float scale,
      long out) {
    for (long column = 0; column < rowBytes; column += 8 * VECTOR_BYTES) {
      long last = rowBytes - column - VECTOR_BYTES;
      long at1 = Math.min(VECTOR_BYTES, last);
      long at2 = Math.min(2 * VECTOR_BYTES, last);
      long at3 = Math.min(3 * VECTOR_BYTES, last);
      long at4 = Math.min(4 * VECTOR_BYTES, last);
      long at5 = Math.min(5 * VECTOR_BYTES, last);
      long at6 = Math.min(6 * VECTOR_BYTES, last);
      long at7 = Math.min(7 * VECTOR_BYTES, last);
      long first = start + column;
      FloatVector weight = FloatVector.broadcast(FLOATS, scale);
      FloatVector sum0 = FloatVector.fromMemorySegment(FLOATS, MEMORY, first, ORDER).mul(weight);
      FloatVector sum1 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at1, ORDER).mul(weight);
      FloatVector sum2 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at2, ORDER).mul(weight);
      FloatVector sum3 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at3, ORDER).mul(weight);
      FloatVector sum4 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at4, ORDER).mul(weight);
      FloatVector sum5 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at5, ORDER).mul(weight);
      FloatVector sum6 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at6, ORDER).mul(weight);
      FloatVector sum7 =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, first + at7, ORDER).mul(weight);
      for (int i = from; i < to; i++) {
        long row = table + column + rows[i] * rowBytes;
        weight = FloatVector.broadcast(FLOATS, weights[i]);
        sum0 = FloatVector.fromMemorySegment(FLOATS, MEMORY, row, ORDER).mul(weight).add(sum0);
        sum1 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at1, ORDER).mul(weight).add(sum1);
        sum2 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at2, ORDER).mul(weight).add(sum2);
        sum3 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at3, ORDER).mul(weight).add(sum3);
        sum4 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at4, ORDER).mul(weight).add(sum4);
        sum5 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at5, ORDER).mul(weight).add(sum5);
        sum6 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at6, ORDER).mul(weight).add(sum6);
        sum7 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, row + at7, ORDER).mul(weight).add(sum7);
      }
      sum0.intoMemorySegment(MEMORY, out + column, ORDER);
      sum1.intoMemorySegment(MEMORY, out + column + at1, ORDER);
      sum2.intoMemorySegment(MEMORY, out + column + at2, ORDER);
      sum3.intoMemorySegment(MEMORY, out + column + at3, ORDER);
      sum4.intoMemorySegment(MEMORY, out + column + at4, ORDER);
      sum5.intoMemorySegment(MEMORY, out + column + at5, ORDER);
      sum6.intoMemorySegment(MEMORY, out + column + at6, ORDER);
      sum7.intoMemorySegment(MEMORY, out + column + at7, ORDER);
    }
  }

  /**
   * Leaves the dot product of each pair of rows spread over the lanes of one vector of {@code
   * dots}. It reads and writes whole groups.
   */
  static void laneDots(
      long leftTable,
      int[] left,
      long rightTable,
      int[] right,
      long rowBytes,
      int count,
      float[] dots) {
    for (int i = 0; i < count; i += DOT_GROUP) {
      long left0 = leftTable + left[i] * rowBytes;
      long right0 = rightTable + right[i] * rowBytes;
      long left1 = leftTable + left[i + 1] * rowBytes;
      long right1 = rightTable + right[i + 1] * rowBytes;
      long left2 = leftTable + left[i + 2] * rowBytes;
      long right2 = rightTable + right[i + 2] * rowBytes;
      long left3 = leftTable + left[i + 3] * rowBytes;
      long right3 = rightTable + right[i + 3] * rowBytes;
      FloatVector sum0 = FloatVector.zero(FLOATS);
      FloatVector sum1 = sum0;
      FloatVector sum2 = sum0;
      FloatVector sum3 = sum0;
      for (long column = 0; column < rowBytes; column += VECTOR_BYTES) {
        sum0 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, left0 + column, ORDER)
                .mul(FloatVector.fromMemorySegment(FLOATS, MEMORY, right0 + column, ORDER))
                .add(sum0);
        sum1 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, left1 + column, ORDER)
                .mul(FloatVector.fromMemorySegment(FLOATS, MEMORY, right1 + column, ORDER))
                .add(sum1);
        sum2 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, left2 + column, ORDER)
                .mul(FloatVector.fromMemorySegment(FLOATS, MEMORY, right2 + column, ORDER))
                .add(sum2);
        sum3 =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, left3 + column, ORDER)
                .mul(FloatVector.fromMemorySegment(FLOATS, MEMORY, right3 + column, ORDER))
                .add(sum3);
      }
      sum0.intoArray(dots, i * LANES);
      sum1.intoArray(dots, (i + 1) * LANES);
      sum2.intoArray(dots, (i + 2) * LANES);
      sum3.intoArray(dots, (i + 3) * LANES);
    }
  }

  /** Adds neighbouring values, over and over, until each of {@code count} vectors is one float. */
  static void addLanes(float[] values, int count) {
    FloatVector even = FloatVector.fromArray(FLOATS, EVEN_LANES, 0);
    FloatVector odd = FloatVector.fromArray(FLOATS, ODD_LANES, 0);
    for (int length = count * LANES / 2; length >= Math.max(count, 1); length /= 2) {
      for (int at = 0; at < length; at += LANES) {
        FloatVector low = FloatVector.fromArray(FLOATS, values, 2 * at);
        FloatVector high = FloatVector.fromArray(FLOATS, values, 2 * at + LANES);
        even.selectFrom(low, high).add(odd.selectFrom(low, high)).intoArray(values, at);
      }
    }
  }

  private static float[] everySecondLane(int first) {
    float[] lanes = new float[LANES];
    for (int lane = 0; lane < LANES; lane++) {
      lanes[lane] = first + 2 * lane;
    }
    return lanes;
  }
}
