package weft.compute.cpu;

import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;

/**
 * Loops over a {@link ScoreTile}: {@code rows} rows of {@code width} floats, which are whole
 * vectors. A softmax runs down a column, so none needs a sum over lanes.
 */
final class MutualLoops {
  private MutualLoops() {}

  /** Copies the tile to {@code out}, less each column's largest value. */
  static void belowLargest(long tile, int rows, int width, float[] out) {
    for (int column = 0; column < width; column += LANES) {
      FloatVector largest = FloatVector.broadcast(FLOATS, -Float.MAX_VALUE);
      for (int at = column; at < rows * width; at += width) {
        largest = largest.max(FloatVector.fromMemorySegment(FLOATS, MEMORY, tile + 4L * at, ORDER));
      }
      for (int at = column; at < rows * width; at += width) {
        FloatVector.fromMemorySegment(FLOATS, MEMORY, tile + 4L * at, ORDER)
            .sub(largest)
            .intoArray(out, at);
      }
    }
  }

  /** Copies {@code values} to the tile, each column scaled to a sum of 1. */
  static void toUnitSums(float[] values, int rows, int width, long tile) {
    for (int column = 0; column < width; column += LANES) {
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int at = column; at < rows * width; at += width) {
        sum = sum.add(FloatVector.fromArray(FLOATS, values, at));
      }
      FloatVector scale = FloatVector.broadcast(FLOATS, 1).div(sum);
      for (int at = column; at < rows * width; at += width) {
        FloatVector.fromArray(FLOATS, values, at)
            .mul(scale)
            .intoMemorySegment(MEMORY, tile + 4L * at, ORDER);
      }
    }
  }

  /**
   * Writes each column's sum, and adds each row to its own vector of {@code rowLanes}.
   *
   * @param held 1 for a column that holds a word, else 0; it and the sums start at {@code first}
   */
  static void addSums(
      long tile, int rows, int width, float[] held, int first, float[] sums, float[] rowLanes) {
    for (int column = 0; column < width; column += LANES, tile += VECTOR_BYTES) {
      FloatVector counts = FloatVector.fromArray(FLOATS, held, first + column);
      FloatVector sum = FloatVector.zero(FLOATS);
      for (int row = 0; row < rows; row++) {
        FloatVector x =
            FloatVector.fromMemorySegment(FLOATS, MEMORY, tile + 4L * row * width, ORDER);
        sum = sum.add(x);
        x.mul(counts)
            .add(FloatVector.fromArray(FLOATS, rowLanes, row * LANES))
            .intoArray(rowLanes, row * LANES);
      }
      sum.intoArray(sums, first + column);
    }
  }

  /** f = (1 − f²) (its column's slope + its row's), in place. */
  static void tanhSlopes(
      long tile, int rows, int width, float[] slopes, int ofColumns, int ofRows) {
    for (int column = 0; column < width; column += LANES, tile += VECTOR_BYTES) {
      FloatVector own = FloatVector.fromArray(FLOATS, slopes, ofColumns + column);
      for (int row = 0; row < rows; row++) {
        long at = tile + 4L * row * width;
        FloatVector f = FloatVector.fromMemorySegment(FLOATS, MEMORY, at, ORDER);
        FloatVector slope = own.add(slopes[ofRows + row]);
        slope.sub(slope.mul(f).mul(f)).intoMemorySegment(MEMORY, at, ORDER);
      }
    }
  }

  /** z = z (its row's slope − the column's mean slope under z), in place. */
  static void softmaxSlopes(long tile, int rows, int width, float[] slopes, int ofRows) {
    for (int column = 0; column < width; column += LANES, tile += VECTOR_BYTES) {
      FloatVector centre = FloatVector.zero(FLOATS);
      for (int row = 0; row < rows; row++) {
        centre =
            centre.sub(
                FloatVector.fromMemorySegment(FLOATS, MEMORY, tile + 4L * row * width, ORDER)
                    .mul(slopes[ofRows + row]));
      }
      for (int row = 0; row < rows; row++) {
        long at = tile + 4L * row * width;
        FloatVector.fromMemorySegment(FLOATS, MEMORY, at, ORDER)
            .mul(centre.add(slopes[ofRows + row]))
            .intoMemorySegment(MEMORY, at, ORDER);
      }
    }
  }
}
