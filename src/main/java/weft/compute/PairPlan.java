package weft.compute;

import static weft.compute.RowPieces.WHOLE;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.compute.MutualOps.Form;
import weft.core.Csr;

/**
 * Pairs of texts, laid out so that each text can gather its own gradient. A hub's sides are cut
 * into pieces, each with partial sums for all its words, which a second pass adds in order.
 *
 * @param slots arrays with a value for each word of each side have side s's from {@code slots[s]}
 * @param sidesByText the sides that each text stands on, text after text
 * @param pieces {@link #FIELDS} numbers for each {@link Piece}
 * @param merges row i lists the partial rows that add up to row {@code mergedRows[i]}
 */
public record PairPlan(
    Form form,
    int[] offsets,
    int[] sides,
    int[] slots,
    int[] sidesByText,
    int[] pieces,
    Csr merges,
    int[] mergedRows,
    int longestText) {
  private static final int FIELDS = 5;

  /**
   * One text's rows, and its sides from {@code from} up to {@code to} of {@code sidesByText}.
   *
   * @param partialRow where its first word's sum goes, or {@link RowPieces#WHOLE}
   */
  public record Piece(int firstRow, int length, int from, int to, int partialRow) {}

  public static PairPlan of(Form form, int[] offsets, int[] sides, int shortestPiece) {
    int texts = offsets.length - 1;
    Shapes.require(sides.length % 2 == 0, "a pair needs two sides");
    Shapes.indices(sides, sides.length, texts);
    int[] slots = Csr.offsetsOfRows(offsets, sides);
    Csr byText = Csr.selection(sides, texts).transpose();
    RowPieces cuts = RowPieces.of(byText, shortestPiece);
    int[] partialRowOfCut = new int[cuts.slots()];
    IntStream.Builder mergedRows = IntStream.builder();
    IntStream.Builder ends = IntStream.builder().add(0);
    IntStream.Builder terms = IntStream.builder();
    int partialRows = 0;
    for (int at = 0; at < cuts.merges().length; at += RowPieces.FIELDS) {
      int text = cuts.merges()[at];
      int firstCut = cuts.merges()[at + 1];
      int count = cuts.merges()[at + 2] - firstCut;
      int length = offsets[text + 1] - offsets[text];
      for (int cut = 0; cut < count; cut++) {
        partialRowOfCut[firstCut + cut] = partialRows + cut * length;
      }
      for (int word = 0; word < length; word++) {
        for (int cut = 0; cut < count; cut++) {
          terms.add(partialRowOfCut[firstCut + cut] + word);
        }
        mergedRows.add(offsets[text] + word);
        ends.add(partialRows + (word + 1) * count);
      }
      partialRows += count * length;
    }
    Csr ones = Csr.selection(terms.build().toArray(), partialRows);
    int[] pieces = new int[Math.multiplyExact(FIELDS, cuts.count())];
    int longest = 0;
    for (int piece = 0, at = 0; piece < cuts.count(); piece++) {
      int text = cuts.row(piece);
      int cut = cuts.pieces()[RowPieces.FIELDS * piece + 3];
      pieces[at++] = offsets[text];
      pieces[at++] = offsets[text + 1] - offsets[text];
      pieces[at++] = cuts.from(piece);
      pieces[at++] = cuts.to(piece);
      pieces[at++] = cut == WHOLE ? WHOLE : partialRowOfCut[cut];
      longest = Math.max(longest, offsets[text + 1] - offsets[text]);
    }
    return new PairPlan(
        form,
        offsets,
        sides,
        slots,
        byText.indices(),
        pieces,
        new Csr(partialRows, ends.build().toArray(), ones.indices(), ones.values()),
        mergedRows.build().toArray(),
        longest);
  }

  public int pieceCount() {
    return pieces.length / FIELDS;
  }

  public Piece piece(int index) {
    int at = FIELDS * index;
    return new Piece(pieces[at], pieces[at + 1], pieces[at + 2], pieces[at + 3], pieces[at + 4]);
  }

  public int partialRows() {
    return merges.columns();
  }

  public int slotCount() {
    return slots[sides.length];
  }

  public int firstRow(int side) {
    return offsets[sides[side]];
  }

  public int length(int side) {
    return slots[side + 1] - slots[side];
  }

  public void requireShapes(Matrix queries, Matrix words, Matrix out) {
    Shapes.is(words, offsets[offsets.length - 1], words.columns());
    Shapes.same(words, queries);
    Shapes.is(out, sides.length, words.columns());
  }

  public void requireGradients(Matrix words, Matrix queryGradient, @Nullable Matrix wordGradient) {
    Shapes.same(words, queryGradient, wordGradient == null ? words : wordGradient);
    Shapes.require(form == Form.TANH || wordGradient == null, "the softmax's words are frozen");
  }
}
