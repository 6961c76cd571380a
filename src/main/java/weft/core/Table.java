package weft.core;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.util.Objects;

/** A dense, row-major float32 matrix on the host. It is off-heap, so it may pass 2^31 values. */
public record Table(int rows, int columns, MemorySegment data) {
  /** Gives the value at a position. */
  @FunctionalInterface
  public interface Values {
    double at(int row, int column);
  }

  public static Table zeros(int rows, int columns) {
    return new Table(rows, columns, Block.collected((long) rows * columns * Float.BYTES));
  }

  public static Table of(int rows, int columns, Values values) {
    Table table = zeros(rows, columns);
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        table.set(row, column, (float) values.at(row, column));
      }
    }
    return table;
  }

  /** A copy of values that stand row after row. */
  public static Table of(int rows, int columns, float[] values) {
    Table table = zeros(rows, columns);
    table.data.copyFrom(MemorySegment.ofArray(values));
    return table;
  }

  public float get(int row, int column) {
    return data.getAtIndex(JAVA_FLOAT, index(row, column));
  }

  public void set(int row, int column, float value) {
    data.setAtIndex(JAVA_FLOAT, index(row, column), value);
  }

  /** Some of the rows, in the given order. A negative number picks a row of zeros. */
  public Table select(int... picks) {
    Table part = zeros(picks.length, columns);
    long bytes = (long) columns * Float.BYTES;
    for (int row = 0; row < picks.length; row++) {
      if (picks[row] >= 0) {
        MemorySegment.copy(data, picks[row] * bytes, part.data, row * bytes, bytes);
      }
    }
    return part;
  }

  public boolean isZero(int row) {
    for (int column = 0; column < columns; column++) {
      if (get(row, column) != 0) {
        return false;
      }
    }
    return true;
  }

  /** A view of some rows. */
  public Table slice(int firstRow, int count) {
    long bytes = (long) columns * Float.BYTES;
    return new Table(count, columns, data.asSlice(firstRow * bytes, count * bytes));
  }

  /** A view of one row. */
  public MemorySegment row(int row) {
    long bytes = (long) columns * Float.BYTES;
    return data.asSlice(row * bytes, bytes);
  }

  /** A copy with rows of zeros at the end, up to that many in all. */
  public Table grown(int allRows) {
    return new Table(allRows, columns, zeros(allRows, columns).data.copyFrom(data));
  }

  /** All values, row after row. A large table gives them by {@link #row} or {@link #slice}. */
  public float[] toArray() {
    WeftException.require(
        (long) rows * columns <= Csr.MOST_ENTRIES,
        "%,d rows of %,d values do not fit in one array; read them in slices",
        rows,
        columns);
    return data.toArray(JAVA_FLOAT);
  }

  private long index(int row, int column) {
    return (long) row * columns + Objects.checkIndex(column, columns);
  }
}
