package weft.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.EnumSet;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.check.Case;
import weft.compute.check.Size;
import weft.compute.cuda.CudaBackend;
import weft.compute.cuda.CudaBackend.Tuning;
import weft.compute.cuda.Driver.Card;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;
import weft.testing.Cards;

@Tag("cuda")
class StreamedAlgebraTest {
  /** The smaller card has no room for a panel, so its sparse products gather from the host. */
  @ParameterizedTest
  @CsvSource({"70000, false", "70000, true", "12000, false"})
  void everyOperationAgreesWithItsLoops(long limit, boolean cublas) {
    Card card = Cards.first();
    try (Backend ops = new CudaBackend(card, cublas ? Tuning.CUBLAS : Tuning.of(card))) {
      stream(ops, limit);
      for (Case operation : EnumSet.range(Case.FILL_UNIFORM, Case.COUNT_ABOVE)) {
        assertThat(operation.agrees(ops, new Size(301, 37), Seed.of(1)))
            .as(operation.label())
            .isTrue();
      }
      assertThat(ops.capacity().usage().peak()).isLessThanOrEqualTo(limit);
    }
  }

  @Test
  void streamingEndsWithItsScope() {
    try (Backend ops = Cards.open(Cards.first())) {
      try (Scope _ = ops.scope()) {
        stream(ops, 10_000);
        assertThat(ops.download(ops.zeros(1000, 8)).toArray()).containsOnly(0);
      }
      assertThat(ops.capacity().usage().bytes()).isZero();
      assertThatThrownBy(() -> ops.zeros(1000, 8))
          .hasMessageContainingAll("31.3 KiB more", "9.8 KiB are free", "--gpu-memory");
    }
  }

  @Test
  void aCopyOfSeveralPinnedBuffersArrivesWhole() {
    Card card = Cards.first();
    Table table = Table.of(50_000, 131, (row, column) -> row * 131 + column);
    try (Workers workers = new Workers(2);
        Backend ops = new CudaBackend(card, Tuning.of(card), workers)) {
      assertThat(ops.download(ops.upload(table)).data().mismatch(table.data())).isEqualTo(-1);
    }
  }

  private static void stream(Backend ops, long limit) {
    Capacity.Card capacity = (Capacity.Card) ops.capacity();
    capacity.limitTo(limit);
    capacity.stream();
  }
}
