package weft.core;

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

  public double rowSum(int row) {
    double sum = 0;
    for (int entry = start(row); entry < end(row); entry++) {
      sum += values[entry];
    }
    return sum;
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

  /** The transpose, each row's columns in rising order. */
  public Csr transpose() {
    int[] next = new int[columns + 1];
    for (int entry = 0; entry < entries(); entry++) {
      next[indices[entry]]++;
    }
    int[] newOffsets = countsToOffsets(next).clone();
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
}
