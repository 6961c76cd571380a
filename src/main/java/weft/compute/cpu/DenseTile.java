package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.HAS_FMA;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;

/**
 * The inner loop of every dense product: six rows by two vectors, which is the largest tile that
 * AVX2's sixteen registers hold. At an edge it repeats the last row or vector.
 */
final class DenseTile {
  static final int ROWS = 6;
  static final long WIDTH_BYTES = 2 * VECTOR_BYTES;

  private DenseTile() {}

  /**
   * out = scale start + a b, for one tile. All distances are in bytes.
   *
   * @param aDown from a value of a to the one that the next output row takes
   * @param aStep from a value of a to the next term of the same sum, as {@code bStep} is for b
   * @param right from the tile's left vector to its right one: zero if only one is left
   */
  static void multiply(
      long a,
      long aDown,
      long aStep,
      long b,
      long bStep,
      int depth,
      int rows,
      long right,
      long start,
      long startDown,
      float scale,
      long out,
      long outDown) {
    if (!HAS_FMA) {
      for (int row = 0; row < Math.min(rows, ROWS); row += 2) {
        int next = Math.min(1, rows - 1 - row);
        twoRows(
            a + row * aDown,
            next * aDown,
            aStep,
            b,
            bStep,
            depth,
            right,
            start + row * startDown,
            next * startDown,
            scale,
            out + row * outDown,
            next * outDown);
      }
      return;
    }
    int row1 = Math.min(1, rows - 1);
    int row2 = Math.min(2, rows - 1);
    int row3 = Math.min(3, rows - 1);
    int row4 = Math.min(4, rows - 1);
    int row5 = Math.min(5, rows - 1);
    FloatVector factor = FloatVector.broadcast(FLOATS, scale);
    FloatVector left0 = FloatVector.fromMemorySegment(FLOATS, MEMORY, start, ORDER).mul(factor);
    FloatVector right0 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + right, ORDER).mul(factor);
    FloatVector left1 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row1 * startDown, ORDER).mul(factor);
    FloatVector right1 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row1 * startDown + right, ORDER)
            .mul(factor);
    FloatVector left2 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row2 * startDown, ORDER).mul(factor);
    FloatVector right2 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row2 * startDown + right, ORDER)
            .mul(factor);
    FloatVector left3 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row3 * startDown, ORDER).mul(factor);
    FloatVector right3 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row3 * startDown + right, ORDER)
            .mul(factor);
    FloatVector left4 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row4 * startDown, ORDER).mul(factor);
    FloatVector right4 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row4 * startDown + right, ORDER)
            .mul(factor);
    FloatVector left5 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row5 * startDown, ORDER).mul(factor);
    FloatVector right5 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + row5 * startDown + right, ORDER)
            .mul(factor);
    long down1 = row1 * aDown;
    long down2 = row2 * aDown;
    long down3 = row3 * aDown;
    long down4 = row4 * aDown;
    long down5 = row5 * aDown;
    for (long end = b + depth * bStep; b < end; a += aStep, b += bStep) {
      FloatVector bLeft = FloatVector.fromMemorySegment(FLOATS, MEMORY, b, ORDER);
      FloatVector bRight = FloatVector.fromMemorySegment(FLOATS, MEMORY, b + right, ORDER);
      FloatVector value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a));
      left0 = value.fma(bLeft, left0);
      right0 = value.fma(bRight, right0);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + down1));
      left1 = value.fma(bLeft, left1);
      right1 = value.fma(bRight, right1);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + down2));
      left2 = value.fma(bLeft, left2);
      right2 = value.fma(bRight, right2);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + down3));
      left3 = value.fma(bLeft, left3);
      right3 = value.fma(bRight, right3);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + down4));
      left4 = value.fma(bLeft, left4);
      right4 = value.fma(bRight, right4);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + down5));
      left5 = value.fma(bLeft, left5);
      right5 = value.fma(bRight, right5);
    }
    left0.intoMemorySegment(MEMORY, out, ORDER);
    right0.intoMemorySegment(MEMORY, out + right, ORDER);
    left1.intoMemorySegment(MEMORY, out + row1 * outDown, ORDER);
    right1.intoMemorySegment(MEMORY, out + row1 * outDown + right, ORDER);
    left2.intoMemorySegment(MEMORY, out + row2 * outDown, ORDER);
    right2.intoMemorySegment(MEMORY, out + row2 * outDown + right, ORDER);
    left3.intoMemorySegment(MEMORY, out + row3 * outDown, ORDER);
    right3.intoMemorySegment(MEMORY, out + row3 * outDown + right, ORDER);
    left4.intoMemorySegment(MEMORY, out + row4 * outDown, ORDER);
    right4.intoMemorySegment(MEMORY, out + row4 * outDown + right, ORDER);
    left5.intoMemorySegment(MEMORY, out + row5 * outDown, ORDER);
    right5.intoMemorySegment(MEMORY, out + row5 * outDown + right, ORDER);
  }

  /**
   * Without FMA, a term takes two operations. Six rows of those are more than the JIT will always
   * inline, and the vectors that it leaves out become objects.
   */
  private static void twoRows(
      long a,
      long aDown,
      long aStep,
      long b,
      long bStep,
      int depth,
      long right,
      long start,
      long startDown,
      float scale,
      long out,
      long outDown) {
    FloatVector factor = FloatVector.broadcast(FLOATS, scale);
    FloatVector left0 = FloatVector.fromMemorySegment(FLOATS, MEMORY, start, ORDER).mul(factor);
    FloatVector right0 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + right, ORDER).mul(factor);
    FloatVector left1 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + startDown, ORDER).mul(factor);
    FloatVector right1 =
        FloatVector.fromMemorySegment(FLOATS, MEMORY, start + startDown + right, ORDER).mul(factor);
    for (long end = b + depth * bStep; b < end; a += aStep, b += bStep) {
      FloatVector bLeft = FloatVector.fromMemorySegment(FLOATS, MEMORY, b, ORDER);
      FloatVector bRight = FloatVector.fromMemorySegment(FLOATS, MEMORY, b + right, ORDER);
      FloatVector value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a));
      left0 = value.mul(bLeft).add(left0);
      right0 = value.mul(bRight).add(right0);
      value = FloatVector.broadcast(FLOATS, MEMORY.get(JAVA_FLOAT_UNALIGNED, a + aDown));
      left1 = value.mul(bLeft).add(left1);
      right1 = value.mul(bRight).add(right1);
    }
    left0.intoMemorySegment(MEMORY, out, ORDER);
    right0.intoMemorySegment(MEMORY, out + right, ORDER);
    left1.intoMemorySegment(MEMORY, out + outDown, ORDER);
    right1.intoMemorySegment(MEMORY, out + outDown + right, ORDER);
  }
}
