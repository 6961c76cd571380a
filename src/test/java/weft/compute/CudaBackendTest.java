package weft.compute;

import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.TrainingOps.Attention;
import weft.compute.device.ParityTable;
import weft.core.Csr;
import weft.method.EdgeLoss;
import weft.testing.Cards;
import weft.testing.Networks;

@Tag("cuda")
class CudaBackendTest extends BackendContract {
  @Override
  Backend open() {
    return Cards.open(Cards.first());
  }

  @Override
  void parityTable(Consumer<ParityTable.Row> rows) {
    ParityTable.onCard(Cards.first(), rows);
  }

  /** On the CPU these live on the heap; on a card, a freed one is a dangling address. */
  @ParameterizedTest
  @ValueSource(strings = {"sparse", "attention", "negatives", "step", "clock"})
  void refusesWhatItsScopeHasFreed(String kind) {
    try (Backend ops = open()) {
      Csr triangle = Networks.graph(3, false, (_, _) -> 1).edges();
      Matrix x = ops.zeros(3, 3);
      Matrix out = ops.zeros(3, 3);
      Map<String, Runnable> uses;
      try (Scope _ = ops.scope()) {
        Sparse sparse = ops.sparse(triangle);
        Attention attention = ops.attention(triangle);
        uses =
            Map.of(
                "sparse",
                () -> ops.multiply(sparse, x, out),
                "attention",
                () -> attention.forward(x, out),
                "negatives",
                EdgeLoss.of(ops, triangle, triangle, 1, 3)::loss,
                "step",
                ops.replayable(() -> ops.copy(x, out)),
                "clock",
                ops.clock()::tick);
      }
      assertRefused(kind, uses.get(kind), "freed");
    }
  }
}
