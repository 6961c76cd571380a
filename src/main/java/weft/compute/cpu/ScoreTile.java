package weft.compute.cpu;

import static weft.compute.cpu.DenseTile.WIDTH_BYTES;
import static weft.compute.cpu.Lanes.LANES;

import java.util.Arrays;
import weft.compute.MutualOps.Form;
import weft.compute.StridedMatrix;

/**
 * One worker's share of a word-by-word matrix: a row for each word of the other text, and a column
 * for each of {@link #WORDS} words of its own. The own text is transposed once for all its pairs.
 */
final class ScoreTile {
  static final int WORDS = 2 * LANES;

  /** After {@link #sum}: the sums of the own text's words, and of the other's. */
  final float[] ownSums;

  final float[] otherSums;

  private final Form form;
  private final int depth;
  private final long panels;
  private final long tile;
  private final long zeros;
  private final float[] held;
  private final float[] exponentials;
  private int length;

  /**
   * Needs {@link #bytes} at {@code space}, and a row of zeros or {@link #WORDS} if that is more.
   */
  ScoreTile(Form form, int longestText, int depth, long space, long zeros) {
    this.form = form;
    this.depth = depth;
    this.zeros = zeros;
    tile = space;
    panels = space + longestText * WIDTH_BYTES;
    held = new float[longestText + WORDS];
    ownSums = new float[longestText + WORDS];
    otherSums = new float[(longestText + 2) * LANES];
    exponentials = new float[form == Form.SOFTMAX ? longestText * WORDS : 0];
  }

  static long bytes(int longestText, int depth) {
    return (longestText + (long) Math.ceilDiv(longestText, WORDS) * depth) * WIDTH_BYTES;
  }

  /** Makes some rows of a table the own text. */
  void own(StridedMatrix table, int firstRow, int words) {
    length = words;
    int padded = Math.ceilDiv(words, LANES) * LANES;
    for (int word = 0; word < padded; word++) {
      long column = panel(word) + (long) (word % WORDS) * Float.BYTES;
      DenseProducts.toColumn(
          word < words ? table.row(firstRow + word) : zeros, depth, column, WIDTH_BYTES);
    }
    Arrays.fill(held, 0, words, 1);
    Arrays.fill(held, words, padded, 0);
  }

  /** Sums the activated scores against some rows of a table, both ways. */
  void sum(StridedMatrix other, int firstRow, int rows) {
    Arrays.fill(otherSums, 0, rows * LANES, 0);
    for (int first = 0; first < length; first += WORDS) {
      int width = activate(first, other, firstRow, rows);
      MutualLoops.addSums(tile, rows, width, held, first, ownSums, otherSums);
    }
    RowLoops.addLanes(otherSums, rows);
  }

  /**
   * Adds the gradient through the scores against some rows of a table to the own text's, at {@code
   * out}. The two texts' slopes start at {@code ownSlot} and {@code otherSlot}.
   */
  void addGradient(
      StridedMatrix other,
      int firstRow,
      int rows,
      float[] slopes,
      int ownSlot,
      int otherSlot,
      long out) {
    long rowBytes = other.rowBytes();
    for (int first = 0; first < length; first += WORDS) {
      int width = activate(first, other, firstRow, rows);
      if (form == Form.TANH) {
        MutualLoops.tanhSlopes(tile, rows, width, slopes, ownSlot + first, otherSlot);
      } else {
        MutualLoops.softmaxSlopes(tile, rows, width, slopes, otherSlot);
      }
      long sums = out + first * rowBytes;
      DenseProducts.sweep(
          tile,
          Float.BYTES,
          (long) width * Float.BYTES,
          other.row(firstRow),
          rowBytes,
          WIDTH_BYTES,
          rows,
          Math.min(WORDS, length - first),
          sums,
          rowBytes,
          1,
          sums,
          rowBytes);
    }
  }

  /** Fills the tile for the own words from {@code first} on, and returns its width. */
  private int activate(int first, StridedMatrix other, int firstRow, int rows) {
    int width = length - first > LANES ? WORDS : LANES;
    long rowBytes = (long) width * Float.BYTES;
    DenseProducts.sweep(
        other.row(firstRow),
        other.rowBytes(),
        Float.BYTES,
        panel(first),
        WIDTH_BYTES,
        0,
        depth,
        rows,
        zeros,
        0,
        0,
        tile,
        rowBytes);
    if (form == Form.TANH) {
      ValueLoops.tanh(tile, rows * rowBytes);
    } else {
      MutualLoops.belowLargest(tile, rows, width, exponentials);
      ValueLoops.decay(exponentials, exponentials, rows * width);
      MutualLoops.toUnitSums(exponentials, rows, width, tile);
    }
    return width;
  }

  private long panel(int word) {
    return panels + (long) (word / WORDS) * depth * WIDTH_BYTES;
  }
}
