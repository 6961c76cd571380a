package weft.compute.cpu;

import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.HAS_FMA;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;
import static weft.core.sampling.Tile.INPUTS;

import jdk.incubator.vector.FloatVector;

/**
 * The two loops of a skip-gram tile. Rows are given by address: eight inputs, and an even number of
 * targets. Pair (input i, target t) has the place 8 t + i.
 */
final class TileLoops {
  private TileLoops() {}

  /** Leaves the dot product of each pair spread over the lanes of one vector of {@code dots}. */
  static void laneDots(long[] inputs, long[] targets, int count, long rowBytes, float[] dots) {
    for (int half = 0; half < 2 * count; half += 2) {
      int t = half >> 2 << 1;
      int i = (half & 2) << 1;
      long input0 = inputs[i];
      long input1 = inputs[i + 1];
      long input2 = inputs[i + 2];
      long input3 = inputs[i + 3];
      long even = targets[t];
      long odd = targets[t + 1];
      FloatVector even0 = FloatVector.zero(FLOATS);
      FloatVector even1 = even0;
      FloatVector even2 = even0;
      FloatVector even3 = even0;
      FloatVector odd0 = even0;
      FloatVector odd1 = even0;
      FloatVector odd2 = even0;
      FloatVector odd3 = even0;
      for (long column = 0; column < rowBytes; column += VECTOR_BYTES) {
        FloatVector a = FloatVector.fromMemorySegment(FLOATS, MEMORY, even + column, ORDER);
        FloatVector b = FloatVector.fromMemorySegment(FLOATS, MEMORY, odd + column, ORDER);
        FloatVector x = FloatVector.fromMemorySegment(FLOATS, MEMORY, input0 + column, ORDER);
        even0 = HAS_FMA ? x.fma(a, even0) : x.mul(a).add(even0);
        odd0 = HAS_FMA ? x.fma(b, odd0) : x.mul(b).add(odd0);
        x = FloatVector.fromMemorySegment(FLOATS, MEMORY, input1 + column, ORDER);
        even1 = HAS_FMA ? x.fma(a, even1) : x.mul(a).add(even1);
        odd1 = HAS_FMA ? x.fma(b, odd1) : x.mul(b).add(odd1);
        x = FloatVector.fromMemorySegment(FLOATS, MEMORY, input2 + column, ORDER);
        even2 = HAS_FMA ? x.fma(a, even2) : x.mul(a).add(even2);
        odd2 = HAS_FMA ? x.fma(b, odd2) : x.mul(b).add(odd2);
        x = FloatVector.fromMemorySegment(FLOATS, MEMORY, input3 + column, ORDER);
        even3 = HAS_FMA ? x.fma(a, even3) : x.mul(a).add(even3);
        odd3 = HAS_FMA ? x.fma(b, odd3) : x.mul(b).add(odd3);
      }
      int at = (t * INPUTS + i) * LANES;
      even0.intoArray(dots, at);
      even1.intoArray(dots, at + LANES);
      even2.intoArray(dots, at + 2 * LANES);
      even3.intoArray(dots, at + 3 * LANES);
      odd0.intoArray(dots, at + INPUTS * LANES);
      odd1.intoArray(dots, at + (INPUTS + 1) * LANES);
      odd2.intoArray(dots, at + (INPUTS + 2) * LANES);
      odd3.intoArray(dots, at + (INPUTS + 3) * LANES);
    }
  }

  /**
   * Adds to each row its step times the sum of slope × partner. A row is read again just before it
   * is written, so one that stands in the tile twice, or that another thread has moved, loses
   * nothing.
   *
   * @param inputShift from where an input is read to where it is written, as for the targets
   */
  static void update(
      long[] inputs,
      float[] inputSteps,
      long inputShift,
      long[] targets,
      float[] targetSteps,
      long targetShift,
      int count,
      long rowBytes,
      float[] slopes,
      float[] sums) {
    for (long column = 0; column < rowBytes; column += VECTOR_BYTES) {
      FloatVector x0 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[0] + column, ORDER);
      FloatVector x1 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[1] + column, ORDER);
      FloatVector x2 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[2] + column, ORDER);
      FloatVector x3 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[3] + column, ORDER);
      FloatVector x4 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[4] + column, ORDER);
      FloatVector x5 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[5] + column, ORDER);
      FloatVector x6 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[6] + column, ORDER);
      FloatVector x7 = FloatVector.fromMemorySegment(FLOATS, MEMORY, inputs[7] + column, ORDER);
      FloatVector sum0 = FloatVector.zero(FLOATS);
      FloatVector sum1 = sum0;
      FloatVector sum2 = sum0;
      FloatVector sum3 = sum0;
      FloatVector sum4 = sum0;
      FloatVector sum5 = sum0;
      FloatVector sum6 = sum0;
      FloatVector sum7 = sum0;
      for (int t = 0; t < count; t++) {
        long target = targets[t] + column;
        int at = t * INPUTS;
        FloatVector y = FloatVector.fromMemorySegment(FLOATS, MEMORY, target, ORDER);
        FloatVector slope = FloatVector.broadcast(FLOATS, slopes[at]);
        FloatVector low = slope.mul(x0);
        sum0 = HAS_FMA ? slope.fma(y, sum0) : slope.mul(y).add(sum0);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 1]);
        low = HAS_FMA ? slope.fma(x1, low) : slope.mul(x1).add(low);
        sum1 = HAS_FMA ? slope.fma(y, sum1) : slope.mul(y).add(sum1);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 2]);
        low = HAS_FMA ? slope.fma(x2, low) : slope.mul(x2).add(low);
        sum2 = HAS_FMA ? slope.fma(y, sum2) : slope.mul(y).add(sum2);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 3]);
        low = HAS_FMA ? slope.fma(x3, low) : slope.mul(x3).add(low);
        sum3 = HAS_FMA ? slope.fma(y, sum3) : slope.mul(y).add(sum3);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 4]);
        FloatVector high = slope.mul(x4);
        sum4 = HAS_FMA ? slope.fma(y, sum4) : slope.mul(y).add(sum4);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 5]);
        high = HAS_FMA ? slope.fma(x5, high) : slope.mul(x5).add(high);
        sum5 = HAS_FMA ? slope.fma(y, sum5) : slope.mul(y).add(sum5);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 6]);
        high = HAS_FMA ? slope.fma(x6, high) : slope.mul(x6).add(high);
        sum6 = HAS_FMA ? slope.fma(y, sum6) : slope.mul(y).add(sum6);
        slope = FloatVector.broadcast(FLOATS, slopes[at + 7]);
        high = HAS_FMA ? slope.fma(x7, high) : slope.mul(x7).add(high);
        sum7 = HAS_FMA ? slope.fma(y, sum7) : slope.mul(y).add(sum7);
        low.add(high)
            .mul(targetSteps[t])
            .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, target + targetShift, ORDER))
            .intoMemorySegment(MEMORY, target + targetShift, ORDER);
      }
      sum0.intoArray(sums, 0);
      sum1.intoArray(sums, LANES);
      sum2.intoArray(sums, 2 * LANES);
      sum3.intoArray(sums, 3 * LANES);
      sum4.intoArray(sums, 4 * LANES);
      sum5.intoArray(sums, 5 * LANES);
      sum6.intoArray(sums, 6 * LANES);
      sum7.intoArray(sums, 7 * LANES);
      for (int i = 0; i < INPUTS; i++) {
        long input = inputs[i] + inputShift + column;
        FloatVector.fromArray(FLOATS, sums, i * LANES)
            .mul(inputSteps[i])
            .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, input, ORDER))
            .intoMemorySegment(MEMORY, input, ORDER);
      }
    }
  }
}
