package weft.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Matrix;
import weft.core.Seed;
import weft.core.Table;
import weft.core.WeftException;
import weft.network.Generator;
import weft.network.Graph;
import weft.testing.Cpu;
import weft.testing.Networks;

class TrainerTest {
  private static final int BEST_STEP = 20;

  @AutoClose private final Cpu cpu = new Cpu(1);
  private final List<String> events = new ArrayList<>();

  /** Its vectors show the communities ever better up to {@link #BEST_STEP}, and then ever worse. */
  private class Scripted implements Learner {
    private final Generator network;
    private final Matrix vectors;
    private int taken;

    Scripted(Generator network, Matrix vectors) {
      this.network = network;
      this.vectors = vectors;
    }

    @Override
    public Steps on(Graph graph) {
      events.add("train on " + graph.edgeCount() + " from step " + taken);
      return new Steps(this::step, () -> (double) taken * graph.edges().entries());
    }

    @Override
    public State state() {
      return State.of(() -> taken++);
    }

    private void step() {
      double signal = 1.5 - 0.07 * Math.abs(++taken - BEST_STEP);
      Seed noise = Seed.of(1);
      cpu.ops.upload(
          Table.of(
              vectors.rows(),
              4,
              (node, c) ->
                  2 * noise.uniform(4L * node + c)
                      - 1
                      + (network.community(node) == c ? signal : 0)),
          vectors);
    }
  }

  @Test
  void aSmallGraphRehearsesAndThenStartsAgainOnAllEdges() {
    Trainer.Outcome outcome = train(1000, Trainer.AUTOMATIC);
    assertThat(events)
        .containsExactly(
            "start on 4500",
            "train on 4500 from step 0",
            "start on 5000",
            "train on 5000 from step 0");
    assertThat(outcome.steps()).isEqualTo(BEST_STEP);
    assertThat(outcome.loss()).isEqualTo(BEST_STEP);
    assertThat(outcome.heldOutAuc()).isGreaterThan(0.7);
  }

  @Test
  void aLargeGraphCarriesOnWithItsHeldOutEdges() {
    Trainer.Outcome outcome = train(20_000, Trainer.AUTOMATIC);
    assertThat(events)
        .containsExactly(
            "start on 95000", "train on 95000 from step 0", "train on 100000 from step 30");
    assertThat(outcome.steps()).isEqualTo(35);
    assertThat(outcome.loss()).isEqualTo(35);
    assertThat(outcome.heldOutAuc()).isGreaterThan(0.7);
  }

  @ParameterizedTest
  @CsvSource({"1000, 7, 7", "30, 0, 20"})
  void givenStepsOrATinyGraphHoldNothingOut(int nodes, int asked, int taken) {
    Trainer.Outcome outcome = train(nodes, asked);
    assertThat(events)
        .containsExactly("start on " + 5 * nodes, "train on " + 5 * nodes + " from step 0");
    assertThat(outcome.steps()).isEqualTo(taken);
    assertThat(outcome.loss()).isEqualTo(taken);
    assertThat(outcome.heldOutAuc()).isNaN();
  }

  @Test
  void divergenceStopsTheRun() {
    Trainer trainer = new Trainer(cpu.job(1), Networks.planted(30, 40).graph(), 3);
    Learner diverging =
        new Scripted(Networks.planted(30, 40), cpu.ops.zeros(30, 4)) {
          @Override
          public Steps on(Graph graph) {
            return new Steps(() -> {}, () -> Double.NaN);
          }
        };
    assertThatThrownBy(() -> trainer.train("part", _ -> diverging, cpu.ops.zeros(30, 4)))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("diverged");
  }

  private Trainer.Outcome train(int nodes, int steps) {
    Generator network = Networks.planted(nodes, 40);
    Matrix vectors = cpu.ops.zeros(nodes, 4);
    return new Trainer(cpu.job(1), network.graph(), steps)
        .train(
            "part",
            graph -> {
              events.add("start on " + graph.edgeCount());
              return new Scripted(network, vectors);
            },
            vectors);
  }
}
