package weft.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Workers;

class GraphBuilderTest {
  private static final int NODES = 12;

  @ParameterizedTest
  @CsvSource({"true, 1", "false, 1", "false, 1e30", "true, 1e-30", "false, 1e307", "false, 1e-300"})
  void matchesADenseMatrix(boolean directed, double unit) {
    Seed seed = Seed.of(3);
    GraphBuilder builder = new GraphBuilder(directed);
    double[][] sums = new double[NODES][NODES];
    for (int i = 0; i < 120; i++) {
      int source = seed.below(3L * i, NODES - 1);
      int target = seed.below(3L * i + 1, NODES - 1);
      int weight = seed.below(3L * i + 2, 10);
      builder.add(source, target, weight * unit);
      sums[source][target] += source == target ? 0 : weight;
    }
    List<Integer> cells = new ArrayList<>();
    List<Double> weights = new ArrayList<>();
    for (int u = 0; u < NODES; u++) {
      for (int v = 0; v < NODES; v++) {
        double weight = Math.max(sums[u][v], directed ? 0 : sums[v][u]);
        if (weight > 0) {
          cells.add(u * NODES + v);
          weights.add(weight);
        }
      }
    }
    double mean = weights.stream().mapToDouble(weight -> weight).average().orElseThrow();

    Csr edges = builder.build(NODES).edges();
    assertThat(edges.indices()).hasSize(cells.size());
    for (int row = 0; row < NODES; row++) {
      for (int entry = edges.start(row); entry < edges.end(row); entry++) {
        assertThat(row * NODES + edges.indices()[entry]).isEqualTo(cells.get(entry));
        assertThat(edges.values()[entry] * mean).isCloseTo(weights.get(entry), within(1e-4));
      }
    }
  }

  /** Enough edges for many pages, slices and buckets, with a hub and empty rows. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void sortsManyEdgesOnThreads(boolean directed) {
    int nodes = 70_000;
    Random random = new Random(1);
    GraphBuilder builder = new GraphBuilder(directed);
    LongStream.Builder cells = LongStream.builder();
    for (int edge = 0; edge < 600_000; edge++) {
      int source = edge % 4 == 0 ? 0 : random.nextInt(30_000);
      int target = random.nextInt(40_000, nodes - 10);
      builder.add(source, target);
      cells.add((long) source * nodes + target);
      cells.add(directed ? (long) source * nodes + target : (long) target * nodes + source);
    }
    try (Workers workers = new Workers(3)) {
      Csr edges = builder.build(nodes, workers).edges();
      LongStream.Builder built = LongStream.builder();
      for (int row = 0; row < nodes; row++) {
        for (int entry = edges.start(row); entry < edges.end(row); entry++) {
          built.add((long) row * nodes + edges.indices()[entry]);
        }
      }
      assertThat(built.build().toArray()).isEqualTo(cells.build().sorted().distinct().toArray());
    }
  }

  @Test
  void repeatsWithoutWeightsWeighOne() {
    GraphBuilder builder = new GraphBuilder(false);
    builder.add(0, 1);
    builder.add(1, 2);
    builder.add(1, 0);
    builder.add(0, 1);
    Graph graph = builder.build(3);
    assertThat(graph.edges().values()).containsExactly(1, 1, 1, 1);
    assertThat(builder.firstRepeat()).isEqualTo(2);
  }

  @Test
  void anEdgeWithoutAWeightWeighsOneBesideOthers() {
    GraphBuilder builder = new GraphBuilder(true);
    builder.add(0, 1);
    builder.add(0, 2, 4);
    builder.add(0, 3);
    assertThat(builder.build(4).edges().values()).containsExactly(0.5f, 2, 0.5f);
  }

  @Test
  void weightsFarApartStayPositive() {
    GraphBuilder builder = new GraphBuilder(true);
    builder.add(0, 1, 1e300);
    builder.add(1, 0, 1e-300);
    assertThat(builder.build(2).edges().values()).containsExactly(2, Float.MIN_NORMAL);
  }

  @Test
  void sortsAHubOfAMillion() {
    int leaves = 1_000_000;
    GraphBuilder builder = new GraphBuilder(false);
    for (int leaf : Seed.of(1).permutation(leaves)) {
      builder.add(leaves, leaf);
    }
    Csr edges = builder.build(leaves + 1).edges();
    assertThat(Arrays.copyOfRange(edges.indices(), edges.start(leaves), edges.end(leaves)))
        .isEqualTo(IntStream.range(0, leaves).toArray());
  }
}
