package weft.core;

import java.util.Arrays;
import java.util.function.DoubleBinaryOperator;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A sparse matrix in compressed rows. The arrays are shared, never copied: nobody writes to them
 * once it is built.
 *
 * @param offsets row {@code r} has the entries from {@code offsets[r]} up to {@code offsets[r + 1]}
 * @param indices each entry's column
 */
public record Csr(int columns, int[] offsets, int[] indices, float[] values) {
  /** The most entries that a Java array holds. */
  public static final int MOST_ENTRIES = Integer.MAX_VALUE - 8;

  /** Gives an entry's new value. */
  @FunctionalInterface
  public interface EntryFunction {
    double apply(int row, int column, float value);
  }

  /** Says whether an entry stays. */
  @FunctionalInterface
  public interface EntryFilter {
    boolean keeps(int row, int entry);
  }

  public static Csr empty(int rows, int columns) {
    return new Csr(columns, new int[rows + 1], new int[0], new float[0]);
  }

  /** A square matrix with these values on its diagonal. */
  public static Csr diagonal(int size, IntToDoubleFunction values) {
    int[] offsets = new int[size + 1];
    Arrays.setAll(offsets, row -> row);
    return new Csr(size, offsets, offsets, new float[size])
        .map((row, _, _) -> values.applyAsDouble(row));
  }

  /** Row i has a single 1, in column {@code picks[i]}. */
  public static Csr selection(int[] picks, int columns) {
    Csr ones = diagonal(picks.length, _ -> 1);
    return new Csr(columns, ones.offsets, picks, ones.values);
  }

  /** A matrix of one row that has an entry in every column. */
  public static Csr row(int columns, IntToDoubleFunction values) {
    Csr diagonal = diagonal(columns, values);
    return new Csr(columns, new int[] {0, columns}, diagonal.indices, diagonal.values);
  }

  /** A matrix of one column that has an entry in every row. */
  public static Csr column(int rows, IntToDoubleFunction values) {
    Csr diagonal = diagonal(rows, values);
    return new Csr(1, diagonal.offsets, new int[rows], diagonal.values);
  }

  public int rows() {
    return offsets.length - 1;
  }

  public int entries() {
    return offsets[rows()];
  }

  public int start(int row) {
    return offsets[row];
  }

  public int end(int row) {
    return offsets[row + 1];
  }

  public int length(int row) {
    return offsets[row + 1] - offsets[row];
  }

  /** The number of rows that have an entry. */
  public int filledRows() {
    int filled = 0;
    for (int row = 0; row < rows(); row++) {
      filled += Math.min(1, length(row));
    }
    return filled;
  }

  public double rowSum(int row) {
    double sum = 0;
    for (int entry = start(row); entry < end(row); entry++) {
      sum += values[entry];
    }
    return sum;
  }

  public double[] columnSums() {
    double[] sums = new double[columns];
    for (int entry = 0; entry < entries(); entry++) {
      sums[indices[entry]] += values[entry];
    }
    return sums;
  }

  /** The same matrix, scaled so that its entries average 1. */
  public Csr withUnitMean() {
    double sum = 0;
    for (int row = 0; row < rows(); row++) {
      sum += rowSum(row);
    }
    double mean = sum / entries();
    return mean == 1 ? this : map((_, _, value) -> value / mean);
  }

  public double[] rowSums() {
    double[] sums = new double[rows()];
    Arrays.setAll(sums, this::rowSum);
    return sums;
  }

  public boolean hasEqualValues() {
    for (int entry = 1; entry < entries(); entry++) {
      if (values[entry] != values[0]) {
        return false;
      }
    }
    return true;
  }

  /** The same matrix, with each row that is not empty scaled to a sum of 1. */
  public Csr withUnitSums() {
    double[] sums = rowSums();
    return map((row, _, value) -> value / sums[row]);
  }

  /** The same matrix, with each row that is not empty scaled to unit length. */
  public Csr withUnitRows() {
    double[] squares = new double[rows()];
    for (int row = 0; row < rows(); row++) {
      for (int entry = start(row); entry < end(row); entry++) {
        squares[row] += (double) values[entry] * values[entry];
      }
    }
    return map((row, _, value) -> squares[row] == 0 ? 0 : value / Math.sqrt(squares[row]));
  }

  /** Some of the rows, in the given order. */
  public Csr select(int[] rows) {
    int[] starts = offsetsOfRows(offsets, rows);
    Csr part =
        new Csr(columns, starts, new int[starts[rows.length]], new float[starts[rows.length]]);
    for (int i = 0; i < rows.length; i++) {
      System.arraycopy(indices, start(rows[i]), part.indices, starts[i], length(rows[i]));
      System.arraycopy(values, start(rows[i]), part.values, starts[i], length(rows[i]));
    }
    return part;
  }

  /** The same pattern with other values. */
  public Csr map(EntryFunction function) {
    float[] mapped = new float[entries()];
    for (int row = 0; row < rows(); row++) {
      for (int entry = start(row); entry < end(row); entry++) {
        mapped[entry] = (float) function.apply(row, indices[entry], values[entry]);
      }
    }
    return new Csr(columns, offsets, indices, mapped);
  }

  /** The entries that pass, in their order. The filter is asked twice about each. */
  public Csr filter(EntryFilter filter) {
    int[] kept = new int[rows() + 1];
    for (int row = 0; row < rows(); row++) {
      for (int entry = start(row); entry < end(row); entry++) {
        kept[row] += filter.keeps(row, entry) ? 1 : 0;
      }
    }
    int total = countsToOffsets(kept)[rows()];
    Csr result = new Csr(columns, kept, new int[total], new float[total]);
    for (int row = 0, place = 0; row < rows(); row++) {
      for (int entry = start(row); entry < end(row); entry++) {
        if (filter.keeps(row, entry)) {
          result.indices[place] = indices[entry];
          result.values[place++] = values[entry];
        }
      }
    }
    return result;
  }

  /** The entry at a position in a matrix whose rows are sorted, or a negative number. */
  public int find(int row, int column) {
    return Arrays.binarySearch(indices, start(row), end(row), column);
  }

  /** The transpose, each row's columns in rising order. */
  public Csr transpose() {
    int[] newOffsets = columnOffsets();
    int[] next = newOffsets.clone();
    int[] newIndices = new int[entries()];
    float[] newValues = new float[entries()];
    for (int row = 0; row < rows(); row++) {
      for (int entry = start(row); entry < end(row); entry++) {
        int place = next[indices[entry]]++;
        newIndices[place] = row;
        newValues[place] = values[entry];
      }
    }
    return new Csr(rows(), newOffsets, newIndices, newValues);
  }

  /** For each entry of the {@link #transpose}, the entry here that it mirrors. */
  public int[] mirroredEntries() {
    int[] next = columnOffsets();
    int[] mirrored = new int[entries()];
    for (int entry = 0; entry < entries(); entry++) {
      mirrored[next[indices[entry]]++] = entry;
    }
    return mirrored;
  }

  /** The offsets of the {@link #transpose}. */
  public int[] columnOffsets() {
    int[] counts = new int[columns + 1];
    for (int entry = 0; entry < entries(); entry++) {
      counts[indices[entry]]++;
    }
    return countsToOffsets(counts);
  }

  /**
   * The union of two matrices whose rows are sorted. Where both have an entry, {@code combine}
   * gives its value.
   */
  public Csr merge(Csr other, DoubleBinaryOperator combine) {
    int[] merged = new int[rows() + 1];
    for (int row = 0; row < rows(); row++) {
      merged[row] = mergeRow(other, row, combine, null);
    }
    int total = countsToOffsets(merged)[rows()];
    Csr union = new Csr(columns, merged, new int[total], new float[total]);
    for (int row = 0; row < rows(); row++) {
      mergeRow(other, row, combine, union);
    }
    return union;
  }

  /** Returns the length of the merged row, and writes it if given a place. */
  private int mergeRow(Csr other, int row, DoubleBinaryOperator combine, @Nullable Csr union) {
    int length = 0;
    for (int i = start(row), j = other.start(row); i < end(row) || j < other.end(row); length++) {
      int mine = i < end(row) ? indices[i] : columns;
      int theirs = j < other.end(row) ? other.indices[j] : columns;
      if (union != null) {
        float value = mine <= theirs ? values[i] : other.values[j];
        union.indices[union.start(row) + length] = Math.min(mine, theirs);
        union.values[union.start(row) + length] =
            mine == theirs ? (float) combine.applyAsDouble(value, other.values[j]) : value;
      }
      i += mine <= theirs ? 1 : 0;
      j += theirs <= mine ? 1 : 0;
    }
    return length;
  }

  /** For each number below {@code count}, its place among some distinct ones, or -1. */
  public static int[] placesOf(int[] picks, int count) {
    int[] places = new int[count];
    Arrays.fill(places, -1);
    for (int place = 0; place < picks.length; place++) {
      places[picks[place]] = place;
    }
    return places;
  }

  /** The offsets that some rows would have on their own. */
  public static int[] offsetsOfRows(int[] offsets, int[] rows) {
    int[] lengths = new int[rows.length + 1];
    for (int i = 0; i < rows.length; i++) {
      lengths[i] = offsets[rows[i] + 1] - offsets[rows[i]];
    }
    return countsToOffsets(lengths);
  }

  /** Turns row lengths, followed by one spare zero, into offsets in place. */
  public static int[] countsToOffsets(int[] counts) {
    long total = 0;
    for (int row = 0; row < counts.length; row++) {
      int count = counts[row];
      counts[row] = (int) total;
      total += count;
    }
    WeftException.require(
        total <= MOST_ENTRIES, "%,d entries are past the limit of %,d", total, MOST_ENTRIES);
    return counts;
  }

  /** With empty rows and columns at the end, up to that many in all. */
  public Csr grown(int allRows, int allColumns) {
    return new Csr(allColumns, grownOffsets(offsets, allRows), indices, values);
  }

  public static int[] grownOffsets(int[] offsets, int rows) {
    int[] grown = Arrays.copyOf(offsets, rows + 1);
    Arrays.fill(grown, offsets.length, rows + 1, offsets[offsets.length - 1]);
    return grown;
  }
}
