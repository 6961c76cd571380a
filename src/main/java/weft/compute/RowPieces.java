package weft.compute;

import java.util.Arrays;
import weft.core.Csr;

/**
 * Cuts the long rows of a gather into pieces, so that no thread is left alone with a hub. A whole
 * row's piece writes the output. A cut row's pieces write partial sums to numbered slots, which a
 * second pass adds in order. The cuts depend on the rows alone, never on the number of threads.
 *
 * @param pieces row, first entry, end of the entries and slot (or {@link #WHOLE}) of each piece
 * @param merges row, first slot, end of the slots and {@link #WHOLE} of each cut row: the second
 *     pass is itself a gather, over the slots
 */
public record RowPieces(int[] pieces, int[] merges, int slots) {
  public static final int FIELDS = 4;
  public static final int WHOLE = -1;

  public static RowPieces of(Csr entries, int shortestPiece) {
    int rows = entries.rows();
    int cutRows = 0;
    int slots = 0;
    for (int row = 0; row < rows; row++) {
      int length = entries.length(row);
      if (length > shortestPiece) {
        cutRows++;
        slots += Math.ceilDiv(length, pieceLength(length, shortestPiece));
      }
    }
    int[] pieces = new int[Math.multiplyExact(FIELDS, rows - cutRows + slots)];
    int[] merges = new int[FIELDS * cutRows];
    // Cut rows come first: the longest work should not start last.
    int nextWhole = slots;
    int slot = 0;
    int merge = 0;
    for (int row = 0; row < rows; row++) {
      int start = entries.start(row);
      int length = entries.length(row);
      if (length <= shortestPiece) {
        put(pieces, nextWhole++, row, start, start + length, WHOLE);
        continue;
      }
      int firstSlot = slot;
      int step = pieceLength(length, shortestPiece);
      for (int left = length; left > 0; left -= step, slot++) {
        int from = start + (length - left);
        put(pieces, slot, row, from, from + Math.min(step, left), slot);
      }
      put(merges, merge++, row, firstSlot, slot, WHOLE);
    }
    sortByFirstColumn(pieces, slots, entries);
    return new RowPieces(pieces, merges, slots);
  }

  public int count() {
    return pieces.length / FIELDS;
  }

  public int row(int piece) {
    return pieces[FIELDS * piece];
  }

  public int from(int piece) {
    return pieces[FIELDS * piece + 1];
  }

  public int to(int piece) {
    return pieces[FIELDS * piece + 2];
  }

  public int cutRows() {
    return merges.length / FIELDS;
  }

  /** The square root balances the two passes on a huge row. */
  private static int pieceLength(int rowLength, int shortestPiece) {
    return Math.max(shortestPiece, (int) Math.sqrt(rowLength));
  }

  /**
   * Pieces of different long rows then gather from the same stretch of a table at the same time.
   */
  private static void sortByFirstColumn(int[] pieces, int count, Csr entries) {
    int[] unsorted = Arrays.copyOf(pieces, FIELDS * count);
    long[] keys = new long[count];
    Arrays.setAll(
        keys, piece -> (long) entries.indices()[unsorted[FIELDS * piece + 1]] << 32 | piece);
    Arrays.sort(keys);
    for (int place = 0; place < count; place++) {
      System.arraycopy(unsorted, FIELDS * (int) keys[place], pieces, FIELDS * place, FIELDS);
    }
  }

  private static void put(int[] list, int index, int row, int from, int to, int slot) {
    list[FIELDS * index] = row;
    list[FIELDS * index + 1] = from;
    list[FIELDS * index + 2] = to;
    list[FIELDS * index + 3] = slot;
  }
}
