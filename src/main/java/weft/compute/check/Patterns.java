package weft.compute.check;

import java.util.function.IntUnaryOperator;
import weft.compute.TrainingOps;
import weft.core.Csr;
import weft.core.Seed;

/** Random sparse operands with what real ones have: empty rows, uneven rows and a hub. */
final class Patterns {
  private static final int HUB_ENTRIES_PER_ROW = 8;

  private Patterns() {}

  /**
   * Rows of 0 to 64 words, and a first row that is far longer. Each row's weights are near a
   * mean's.
   */
  static Csr texts(int rows, int words, Seed seed) {
    IntUnaryOperator length = row -> row == 0 ? HUB_ENTRIES_PER_ROW * rows : seed.below(row, 65);
    Seed columns = seed.child("columns");
    Csr texts = of(rows, words, length, entry -> columns.below(entry, words), seed);
    return texts.map((row, _, value) -> value / Math.sqrt(texts.length(row)));
  }

  /** From no contexts to the most allowed, over half of them node 0. */
  static Csr contexts(int nodes, Seed seed) {
    int most = TrainingOps.MOST_CONTEXTS;
    Seed columns = seed.child("columns");
    return of(
        nodes,
        nodes,
        row -> row == 0 ? most : seed.below(row, most + 1),
        entry -> columns.uniform(~entry) < 0.55 ? 0 : columns.below(entry, nodes),
        seed);
  }

  /** Sorted directed edges. Node 0 links to all but the last, which is alone if there are three. */
  static Csr edges(int nodes, Seed seed) {
    int linked = Math.max(2, nodes - 1);
    Seed columns = seed.child("columns");
    IntUnaryOperator length = row -> row == 0 ? linked : row < linked ? seed.below(row, 16) : 0;
    Csr drawn =
        of(
                nodes,
                nodes,
                length,
                entry -> entry < linked ? entry : columns.below(entry, linked),
                seed)
            .transpose()
            .transpose();
    int[] targets = drawn.indices();
    return drawn.filter(
        (row, entry) ->
            targets[entry] != row
                && (entry == drawn.start(row) || targets[entry] != targets[entry - 1]));
  }

  private static Csr of(
      int rows, int columns, IntUnaryOperator length, IntUnaryOperator column, Seed seed) {
    int[] offsets = new int[rows + 1];
    for (int row = 0; row < rows; row++) {
      offsets[row] = length.applyAsInt(row);
    }
    int entries = Csr.countsToOffsets(offsets)[rows];
    Csr pattern = new Csr(columns, offsets, new int[entries], new float[entries]);
    Seed values = seed.child("values");
    for (int entry = 0; entry < entries; entry++) {
      pattern.indices()[entry] = column.applyAsInt(entry);
      pattern.values()[entry] = 0.1f + values.uniform(entry);
    }
    return pattern;
  }
}
