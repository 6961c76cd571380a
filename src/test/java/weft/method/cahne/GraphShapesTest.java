package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import weft.compute.Backend;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Job;
import weft.method.Progress;
import weft.method.Trainer;
import weft.method.cahne.Cahne.Variant;
import weft.network.Graph;
import weft.network.Network;
import weft.testing.Cahnes;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

/** Awkward networks still give one finite vector for every node. */
class GraphShapesTest {
  @AutoClose private final Cpu cpu = new Cpu(1);

  static Stream<Arguments> shapes() {
    Random random = new Random(1);
    IntFunction<int[]> varied = _ -> random.ints(random.nextInt(1, 7), 0, 9).toArray();
    Graph ordinary = Networks.random(12, false, 0.3, random);
    return Stream.of(
        shape("one edge", Networks.graph(2, false, (_, _) -> 1), varied),
        shape("one directed edge", Networks.graph(2, true, (u, _) -> u), varied),
        shape(
            "mostly isolated",
            Networks.graph(20, false, (u, v) -> u > 7 && v < 12 ? 1 : 0),
            varied),
        shape(
            "many components", Networks.graph(20, false, (u, v) -> u / 2 == v / 2 ? 1 : 0), varied),
        shape("sinks", Networks.graph(12, true, (u, _) -> u == 0 ? 1 : 0), varied),
        shape("one sink", Networks.graph(12, true, (_, v) -> v == 0 ? 1 : 0), varied),
        shape("bipartite", Networks.graph(12, false, (u, v) -> (u + v) % 2), varied),
        shape("complete", Networks.graph(22, false, (_, _) -> 1), varied),
        shape(
            "extreme weights",
            Networks.graph(8, true, (u, v) -> Math.pow(1e10, (u + v) % 7 - 3)),
            varied),
        shape(
            "some without text", ordinary, node -> node % 2 == 0 ? new int[0] : varied.apply(node)),
        shape("one text", ordinary, node -> new int[node == 3 ? 1 : 0]),
        shape("identical texts", ordinary, _ -> new int[] {0, 1, 2, 1}));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void runOnTheCpu(String name, Network network) {
    for (Variant variant : Variant.values()) {
      for (int dim : new int[] {1, 2, 10, 101}) {
        assertRuns(name, Cahnes.of(variant, dim, Trainer.AUTOMATIC), network, cpu.job(1));
      }
    }
  }

  @Tag("cuda")
  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void runOnACard(String name, Network network) {
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      assertRuns(name, Cahnes.of(Variant.ATTENTION, 10, 3), network, job);
      assertRuns(name, Cahnes.of(Variant.PLAIN, 1, 3), network, job);
    }
  }

  private static Arguments shape(String name, Graph graph, IntFunction<int[]> texts) {
    return Arguments.of(name, Networks.of(graph, Networks.corpus(graph.nodes(), 9, texts)));
  }

  private static void assertRuns(String name, Cahne method, Network network, Job job) {
    Table vectors = method.fit(network, job).vectors();
    assertThat(vectors.rows()).isEqualTo(network.nodes());
    assertThat(vectors.columns()).isEqualTo(method.dim());
    // The halves' squared lengths are at most 1 and a quarter; NaN fails too.
    assertThat(Arrays.stream(Dense.of(vectors)).mapToDouble(row -> Dense.dot(row, row)))
        .as("%s, %s", name, method)
        .allMatch(square -> square < 1.2501);
  }
}
