package weft.core;

import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Builds a {@link Csr} on all threads from a function that writes one row. The function runs twice
 * for each row, to measure and then to fill, so that no second copy of the matrix is ever held.
 */
public final class CsrBuilder {
  private static final int ROWS_PER_TASK = 512;
  private static final int COSTLY_ROWS_PER_TASK = 16;

  /** Writes a row. Each thread has its own, so it may keep scratch space. */
  @FunctionalInterface
  public interface RowWriter {
    void write(int row, Row entries);
  }

  /** The entries of one row, in the order in which their columns first came. */
  public static final class Row {
    /** A column's place here. A stale one shows by the place holding another column. */
    private final int[] places;

    private int[] columns = new int[64];
    private float[] values = new float[64];
    private int size;

    private Row(int width) {
      places = new int[width];
    }

    /** Adds to the column's value if it has one. */
    public void add(int column, float value) {
      if (has(column)) {
        values[places[column]] += value;
        return;
      }
      if (size == columns.length) {
        columns = Arrays.copyOf(columns, 2 * size);
        values = Arrays.copyOf(values, 2 * size);
      }
      places[column] = size;
      columns[size] = column;
      values[size++] = value;
    }

    public boolean has(int column) {
      return places[column] < size && columns[places[column]] == column;
    }

    public int size() {
      return size;
    }

    public int column(int place) {
      return columns[place];
    }

    public float value(int place) {
      return values[place];
    }

    public void setValue(int place, float value) {
      values[place] = value;
    }

    public void keepAbove(float least) {
      int all = size;
      size = 0;
      for (int place = 0; place < all; place++) {
        if (values[place] > least) {
          places[columns[place]] = size;
          columns[size] = columns[place];
          values[size++] = values[place];
        }
      }
    }
  }

  private CsrBuilder() {}

  public static Csr build(int rows, int columns, Workers workers, Supplier<RowWriter> writers) {
    Row[] entries = new Row[workers.threads()];
    RowWriter[] own = new RowWriter[workers.threads()];
    Arrays.setAll(entries, _ -> new Row(columns));
    Arrays.setAll(own, _ -> writers.get());
    int[] offsets = new int[rows + 1];
    workers.forRanges(
        rows,
        ROWS_PER_TASK,
        (from, to, worker) -> {
          for (int row = from; row < to; row++) {
            offsets[row] = write(own[worker], row, entries[worker]).size;
          }
        });
    int total = Csr.countsToOffsets(offsets)[rows];
    Csr matrix = new Csr(columns, offsets, new int[total], new float[total]);
    workers.forRanges(
        rows,
        ROWS_PER_TASK,
        (from, to, worker) -> {
          for (int row = from; row < to; row++) {
            Row written = write(own[worker], row, entries[worker]);
            System.arraycopy(written.columns, 0, matrix.indices(), offsets[row], written.size);
            System.arraycopy(written.values, 0, matrix.values(), offsets[row], written.size);
          }
        });
    return matrix;
  }

  /**
   * For rows that cost far more than their entries: each is written once, and held till the end.
   */
  public static Csr buildOnce(int rows, int columns, Workers workers, RowWriter writer) {
    Row[] entries = new Row[workers.threads()];
    Arrays.setAll(entries, _ -> new Row(columns));
    int[][] indices = new int[rows][];
    float[][] values = new float[rows][];
    workers.forItems(
        rows,
        COSTLY_ROWS_PER_TASK,
        (row, worker) -> {
          Row written = write(writer, row, entries[worker]);
          indices[row] = Arrays.copyOf(written.columns, written.size);
          values[row] = Arrays.copyOf(written.values, written.size);
        });
    int[] offsets = new int[rows + 1];
    Arrays.setAll(offsets, row -> row < rows ? indices[row].length : 0);
    int total = Csr.countsToOffsets(offsets)[rows];
    Csr matrix = new Csr(columns, offsets, new int[total], new float[total]);
    for (int row = 0; row < rows; row++) {
      System.arraycopy(indices[row], 0, matrix.indices(), offsets[row], indices[row].length);
      System.arraycopy(values[row], 0, matrix.values(), offsets[row], values[row].length);
    }
    return matrix;
  }

  private static Row write(RowWriter writer, int row, Row entries) {
    entries.size = 0;
    writer.write(row, entries);
    return entries;
  }
}
