package weft.compute;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;

class RowPiecesTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 4, 64, 1024})
  void piecesTileEachRowAndMergesJoinTheirSlots(int shortest) {
    int[] lengths = {0, 1, shortest, shortest + 1, 0, 3 * shortest, 5000, 2, 2_000_000, 0};
    int[] offsets = Csr.countsToOffsets(lengths);
    int entries = offsets[offsets.length - 1];
    Csr rows =
        new Csr(99, offsets, new Random(1).ints(entries, 0, 99).toArray(), new float[entries]);
    RowPieces plan = RowPieces.of(rows, shortest);
    List<Integer> merges = new ArrayList<>();
    int slots = 0;
    for (int row = 0; row < rows.rows(); row++) {
      boolean cut = rows.length(row) > shortest;
      int firstSlot = slots;
      int covered = rows.start(row);
      List<Integer> pieces = piecesOf(plan, row);
      for (int piece : pieces) {
        assertThat(plan.from(piece)).isEqualTo(covered);
        assertThat(plan.to(piece) - covered)
            .isBetween(cut ? 1 : 0, Math.max(shortest, (int) Math.sqrt(rows.length(row))));
        assertThat(plan.pieces()[RowPieces.FIELDS * piece + 3])
            .isEqualTo(cut ? slots++ : RowPieces.WHOLE);
        covered = plan.to(piece);
      }
      assertThat(covered).isEqualTo(rows.end(row));
      if (cut) {
        merges.addAll(List.of(row, firstSlot, slots, RowPieces.WHOLE));
      } else {
        assertThat(pieces).hasSize(1);
      }
    }
    assertThat(Arrays.stream(plan.merges())).isEqualTo(merges);
    assertThat(plan.slots()).isEqualTo(slots);
  }

  private static List<Integer> piecesOf(RowPieces plan, int row) {
    return IntStream.range(0, plan.count())
        .filter(piece -> plan.row(piece) == row)
        .boxed()
        .sorted(Comparator.comparingInt(plan::from))
        .toList();
  }
}
