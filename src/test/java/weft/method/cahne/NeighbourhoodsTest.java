package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Csr;
import weft.core.Seed;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.testing.Cahnes;
import weft.testing.Cpu;
import weft.testing.Networks;

/** Importance and context sequences against plain breadth-first searches. */
class NeighbourhoodsTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  @ParameterizedTest
  @CsvSource({
    "1, false, 0.1",
    "2, false, 0.01",
    "2, false, 0.08",
    "2, true, 0.03",
    "3, false, 0.025",
    "3, true, 0.01"
  })
  void importanceIsExactWithinTheBudget(int hops, boolean directed, double chance) {
    Graph graph = Networks.random(120, directed, chance, new Random(hops));
    float[] actual =
        new Neighbourhoods(Cahnes.context(hops, 16, 0.8), cpu.job(1)).importance(graph);
    assertThat(ratios(actual, exactImportance(graph, hops)))
        .allMatch(ratio -> Math.abs(ratio - 1) < 1e-5);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 4, 0.1",
    "2, 1, 0.05",
    "2, 16, 0.01",
    "2, 16, 0.08",
    "2, 32, 0.3",
    "3, 16, 0.015",
    "3, 32, 0.02"
  })
  void contextsGoByLayerAndThenByImportance(int hops, int length, double chance) {
    Graph graph = Networks.random(120, hops == 2, chance, new Random(length));
    Neighbourhoods neighbourhoods =
        new Neighbourhoods(Cahnes.context(hops, length, 0.7), cpu.job(1));
    float[] importance = neighbourhoods.importance(graph);
    Csr contexts = neighbourhoods.contexts(graph);
    for (int node = 0; node < graph.nodes(); node++) {
      int[] layers = layers(graph.neighbours(), node, hops);
      List<Integer> expected =
          IntStream.range(0, graph.nodes())
              .filter(other -> layers[other] > 0)
              .boxed()
              .sorted(
                  Comparator.<Integer>comparingInt(other -> layers[other])
                      .thenComparingDouble(other -> -importance[other]))
              .limit(length)
              .toList();
      assertThat(Arrays.stream(contexts.indices(), contexts.start(node), contexts.end(node)))
          .isEqualTo(expected);
      for (int t = 0; t < expected.size(); t++) {
        assertThat((double) contexts.values()[contexts.start(node) + t])
            .isCloseTo(0.3 * Math.pow(0.7, t), withinPercentage(1e-3));
      }
    }
  }

  /** The hub has more leaves than the budget has visits. Other nodes form a path. */
  @ParameterizedTest
  @CsvSource({"3000, 1100", "1500, 1100", "1101, 1100"})
  void estimatesBesideAHubAreWithinReason(int nodes, int leaves) {
    GraphBuilder builder = new GraphBuilder(false);
    for (int node = 1; node < nodes; node++) {
      builder.add(node <= leaves ? 0 : node - 1, node);
    }
    Graph graph = builder.build(nodes);
    double[] exact = exactImportance(graph, 2);
    for (int seed = 1; seed <= 8; seed++) {
      float[] estimates = NodeImportance.of(graph.neighbours(), 2, cpu.workers, Seed.of(seed));
      List<Double> ratios = ratios(estimates, exact);
      assertThat(Collections.min(ratios)).as("seed %d", seed).isGreaterThan(0.25);
      assertThat(Collections.max(ratios)).as("seed %d", seed).isLessThan(4.0);
    }
  }

  @Test
  void aStarWithAMillionLeavesCostsOnlyItsEdges() {
    int leaves = 1_000_000;
    GraphBuilder builder = new GraphBuilder(false);
    IntStream.rangeClosed(1, leaves).forEach(leaf -> builder.add(0, leaf));
    Graph star = builder.build(leaves + 1);
    Neighbourhoods neighbourhoods = new Neighbourhoods(Cahnes.context(2, 4, 0.8), cpu.job(1));
    Csr contexts = neighbourhoods.contexts(star);
    float[] importance = neighbourhoods.importance(star);
    assertThat(contexts.entries()).isEqualTo(4 * (leaves + 1));
    assertThat(
            IntStream.rangeClosed(1, leaves)
                .allMatch(
                    leaf -> contexts.indices()[contexts.start(leaf)] == 0 && importance[leaf] > 0))
        .isTrue();
  }

  private static List<Double> ratios(float[] actual, double[] exact) {
    return IntStream.range(0, exact.length).mapToObj(node -> actual[node] / exact[node]).toList();
  }

  /** The mean of 1 / size over the sequences that hold a node, times ln((n + 1) / their number). */
  private static double[] exactImportance(Graph graph, int hops) {
    int nodes = graph.nodes();
    Csr neighbours = graph.neighbours();
    double[] shares = new double[nodes];
    int[] holders = new int[nodes];
    for (int owner = 0; owner < nodes; owner++) {
      int[] layers = layers(neighbours, owner, hops);
      int[] sequence = IntStream.range(0, nodes).filter(node -> layers[node] >= 0).toArray();
      for (int node : sequence) {
        shares[node] += 1.0 / sequence.length;
        holders[node]++;
      }
    }
    return IntStream.range(0, nodes)
        .mapToDouble(i -> shares[i] / holders[i] * Math.log((nodes + 1.0) / holders[i]))
        .toArray();
  }

  /** Each node's distance from {@code start}, or -1 past {@code hops}. */
  private static int[] layers(Csr neighbours, int start, int hops) {
    int[] layers = new int[neighbours.rows()];
    Arrays.fill(layers, -1);
    layers[start] = 0;
    Deque<Integer> queue = new ArrayDeque<>(List.of(start));
    while (!queue.isEmpty()) {
      int node = queue.remove();
      for (int edge = neighbours.start(node); edge < neighbours.end(node); edge++) {
        int other = neighbours.indices()[edge];
        if (layers[other] < 0 && layers[node] < hops) {
          layers[other] = layers[node] + 1;
          queue.add(other);
        }
      }
    }
    return layers;
  }
}
