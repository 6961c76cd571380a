package weft.method;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;
import weft.compute.Matrix;
import weft.core.Seed;
import weft.core.Table;
import weft.core.WeftException;
import weft.evaluate.LinkPrediction;
import weft.testing.Cpu;
import weft.testing.Networks;

class FiniteTest {
  private static final Table OVERFLOWED = Table.of(3, 2, (row, _) -> row == 2 ? 1e300 : 1);

  @Test
  void anyTableOfAResultCanStopARun() {
    Embedding model = new Embedding(Table.zeros(3, 2), Map.of("words", OVERFLOWED), Map.of());
    assertThatThrownBy(() -> Finite.trained(model))
        .hasMessageStartingWith("training diverged: its words hold Infinity in row 2; lower");
    assertThatThrownBy(() -> Finite.placed(OVERFLOWED))
        .hasMessageStartingWith("embedding diverged");
  }

  @Test
  void anEvaluationScoresNoDivergedVectors() {
    Method diverging =
        (network, _) ->
            new Embedding(Table.of(network.nodes(), 2, (_, _) -> Double.NaN), Map.of(), Map.of());
    try (Cpu cpu = new Cpu(1)) {
      var network = Networks.of(Networks.planted(60, 40));
      assertThatThrownBy(() -> new LinkPrediction(0.8).run(diverging, network, cpu.job(1)))
          .hasMessageStartingWith("training diverged: the vectors hold NaN in row 0");
    }
  }

  @Test
  void aFactorisationThatOverflowsSaysSo() {
    try (Cpu cpu = new Cpu(1)) {
      Operator huge =
          Operators.of(cpu.ops, cpu.ops.upload(Table.of(9, 4, (r, c) -> 1e30 * (r + c))));
      Matrix out = cpu.ops.zeros(4, 2);
      assertThatThrownBy(() -> RandomizedSvd.rightVectors(cpu.ops, huge, 1, Seed.of(1), out))
          .isInstanceOf(WeftException.class)
          .hasMessageContaining("diverged");
    }
  }
}
