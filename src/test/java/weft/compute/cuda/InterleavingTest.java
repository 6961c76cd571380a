package weft.compute.cuda;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import weft.core.Seed;

class InterleavingTest {
  @Test
  void everyRowHasOnePlaceInOneBlock() {
    for (int rows = 2; rows < 200; rows += 3) {
      for (int blocks = 2; blocks <= Math.min(rows, 7); blocks++) {
        Interleaving deal = Interleaving.of(rows, blocks, Seed.of(rows));
        assertThat(IntStream.range(0, blocks).map(deal::size).sum()).isEqualTo(rows);
        for (int row = 0; row < rows; row++) {
          assertThat(deal.place(row)).isLessThan(deal.size(deal.block(row)));
          assertThat(deal.row(deal.block(row), deal.place(row))).isEqualTo(row);
        }
      }
    }
  }

  @Test
  void aBlockHasEveryKindWhetherTheyAreSortedOrTakeTurns() {
    Interleaving deal = Interleaving.of(6400, 4, Seed.of(1));
    int[] inTurn = new int[4];
    int[] sorted = new int[4];
    for (int place = 0; place < deal.size(1); place++) {
      inTurn[deal.row(1, place) % 4]++;
      sorted[deal.row(1, place) / 1600]++;
    }
    assertThat(inTurn).containsOnly(400);
    assertThat(sorted).containsOnly(400);
  }
}
