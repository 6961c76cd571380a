package weft.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weft.compute.TrainingOps.Attention;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.compute.check.Case;
import weft.compute.check.Size;
import weft.compute.device.ParityTable;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.EdgeLoss;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** What holds on every back end. */
abstract class BackendContract {
  @AutoClose private Backend ops;

  abstract Backend open();

  abstract void parityTable(Consumer<ParityTable.Row> rows);

  @BeforeEach
  void openBackend() {
    ops = open();
  }

  @Test
  void passesTheTableOfCases() {
    List<ParityTable.Row> rows = new ArrayList<>();
    parityTable(rows::add);
    assertThat(rows)
        .hasSizeGreaterThanOrEqualTo(Case.values().length)
        .allMatch(row -> row.errors().passed());
  }

  @ParameterizedTest
  @EnumSource
  void passesAtRandomShapes(Case operation) {
    Random random = new Random(operation.name().hashCode());
    for (int trial = 0; trial < 5; trial++) {
      Size size = new Size(random.nextInt(2, 100), random.nextInt(1, 12 << trial));
      assertThat(operation.check(ops, size, Seed.of(trial)))
          .as("%s", size)
          .matches(Case.Errors::passed);
    }
  }

  /** Whole numbers tie often. The long sides pass the tiles of both back ends. */
  @ParameterizedTest
  @CsvSource({"4, 5000, 0.5", "3, 4500, 0.999", "8200, 3, 0.5", "2, 0, 0"})
  void excludedRowsAreNeitherFoundNorCounted(int queries, int rows, double share) {
    Random random = new Random(rows);
    Table left = Table.of(queries, 3, (_, _) -> random.nextInt(-9, 10));
    Table right = Table.of(rows, 3, (_, _) -> random.nextInt(-9, 10));
    Table drawn = Table.of(queries, rows, (_, _) -> random.nextDouble());
    Csr excluded =
        Csr.row(rows, _ -> 1)
            .select(new int[queries])
            .filter((query, entry) -> drawn.get(query, entry % rows) < share);
    float[] bars = Table.of(queries, 1, (_, _) -> random.nextInt(-9, 10)).toArray();
    Nearest best = ops.topK(ops.upload(left), ops.upload(right), 20, excluded);
    int[] counts = ops.countAbove(ops.upload(left), ops.upload(right), bars, excluded);
    double[][] scores = Planted.scores(left, right);
    for (int query : IntStream.range(0, queries).toArray()) {
      List<Integer> sorted =
          IntStream.range(0, rows)
              .filter(row -> excluded.find(query, row) < 0)
              .boxed()
              .sorted(Comparator.comparingDouble(row -> 0 - scores[query][row]))
              .toList();
      List<Integer> found =
          IntStream.range(query * best.k(), (query + 1) * best.k())
              .filter(place -> best.scores()[place] > Float.NEGATIVE_INFINITY)
              .mapToObj(place -> best.rows()[place])
              .toList();
      assertThat(found).isEqualTo(sorted.stream().limit(20).toList());
      assertThat(counts[query])
          .isEqualTo(sorted.stream().filter(row -> scores[query][row] > bars[query]).count());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "5, 5000, 3, 1",
    "5, 5000, 3, 128",
    "3, 2500, 300, 64",
    "8200, 3, 2, 7",
    "0, 4, 2, 2",
    "4, 0, 2, 2"
  })
  void topKIsAStableSortOfTheScores(int queries, int rows, int columns, int k) {
    Random random = new Random(rows);
    Table left = Table.of(queries, columns, (_, _) -> random.nextInt(-9, 10));
    Table right = Table.of(rows, columns, (_, _) -> random.nextInt(-9, 10));
    Nearest best = ops.topK(ops.upload(left), ops.upload(right), k);
    assertThat(best.k()).isEqualTo(Math.min(k, rows));
    double[][] base = Dense.of(right);
    List<Integer> order = new ArrayList<>();
    List<Float> scores = new ArrayList<>();
    for (double[] query : Dense.of(left)) {
      double[] dots = Arrays.stream(base).mapToDouble(row -> Dense.dot(query, row)).toArray();
      List<Integer> sorted =
          IntStream.range(0, rows)
              .boxed()
              .sorted(Comparator.comparingDouble(row -> -dots[row]))
              .limit(k)
              .toList();
      order.addAll(sorted);
      sorted.forEach(row -> scores.add((float) dots[row]));
    }
    assertThat(Arrays.stream(best.rows()).boxed().toList()).isEqualTo(order);
    assertThat(
            IntStream.range(0, best.scores().length).mapToObj(i -> best.scores()[i] + 0f).toList())
        .isEqualTo(scores);
  }

  @Test
  void aRatioKeepsZerosAndFloorsTheRest() {
    Matrix x = Dense.upload(ops, new double[][] {{0, 1, 1e-10, 0}});
    ops.multiplyByRatio(
        x,
        Dense.upload(ops, new double[][] {{1, 0, 1e-10, 0}}),
        Dense.upload(ops, new double[][] {{0, 1, 1, 0}}));
    assertThat(Dense.download(ops, x)[0]).containsExactly(0, 0, LinearAlgebra.LEAST_FACTOR, 0);
  }

  @Test
  void refusesFreedAndForeignMatrices() {
    Matrix freed;
    try (Scope _ = ops.scope()) {
      freed = ops.zeros(4, 3).slice(1, 3);
    }
    try (Backend other = open()) {
      Matrix foreign = other.zeros(3, 3);
      operationsOnASquare()
          .forEach(
              (name, operation) -> {
                operation.accept(ops.zeros(3, 3));
                assertRefused(name, () -> operation.accept(freed), "freed");
                assertRefused(name, () -> operation.accept(foreign), "another back end");
              });
    }
  }

  @Test
  void refusesMisshapenOperands() {
    Map<String, Consumer<Matrix>> operations = operationsOnASquare();
    operations.keySet().removeAll(Set.of("fill", "normalize", "log"));
    operations.forEach(
        (name, operation) -> assertRefused(name, () -> operation.accept(ops.zeros(2, 4)), ""));
    Csr outside = new Csr(2, new int[] {0, 1, 1}, new int[] {2}, new float[] {1});
    assertRefused("sparse", () -> ops.sparse(outside), "out of range");
    assertRefused("attention", () -> ops.attention(outside), "out of range");
    Csr crowded = Networks.graph(TrainingOps.MOST_CONTEXTS + 2, false, (_, _) -> 1).edges();
    assertRefused("attention", () -> ops.attention(crowded), "too many contexts");
    assertRefused("zeros", () -> ops.zeros(1, 0), "column");
    assertThatThrownBy(() -> ops.zeros(3, 3).slice(2, 2))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void aZeroBetaDoesNotReadWhatItScales() {
    double[][] ones = {{1, 1}, {1, 1}};
    Matrix x = Dense.upload(ops, ones);
    Sparse sparse = ops.sparse(Dense.sparse(ones));
    List<Consumer<Matrix>> products =
        List.of(
            out -> ops.multiply(sparse, x, out), out -> ops.multiply(x, x, 0, out),
            out -> ops.multiplyByTranspose(x, x, 0, out), out -> ops.transposeMultiply(x, x, out));
    for (Consumer<Matrix> product : products) {
      Matrix out = ops.upload(Table.of(2, 2, (_, _) -> Double.NaN));
      product.accept(out);
      assertThat(Dense.download(ops, out)).isDeepEqualTo(new double[][] {{2, 2}, {2, 2}});
    }
  }

  @Test
  void aReplayedStepSurvivesTheGrowthOfScratchMemory() {
    // A row this long is cut, so its partial sums pass through scratch memory.
    Sparse allRows = ops.sparse(Csr.row(3000, _ -> 1));
    Matrix ones = ops.upload(Table.of(3000, 2, (_, _) -> 1));
    Matrix total = ops.zeros(1, 2);
    Runnable step = ops.replayable(() -> ops.multiply(allRows, ones, 1, total, total));
    for (int run = 1; run <= 4; run++) {
      step.run();
      try (Scope _ = ops.scope()) {
        Matrix wide = ops.zeros(3000, 8 << run);
        ops.multiply(allRows, wide, ops.zeros(1, wide.columns()));
      }
      assertThat(Dense.download(ops, total)[0]).containsOnly(3000.0 * run);
    }
  }

  @Test
  void sampledNegativesAverageToTheExactLossAndGradient() {
    int nodes = EdgeSamples.GROUP + 4;
    int negatives = 5;
    int steps = 200;
    Random random = new Random(1);
    // Uneven degrees and sinks; the loss's weights differ from those that give the noise.
    Csr edges =
        Networks.graph(
                nodes, true, (u, _) -> random.nextInt(40) < u % 9 ? random.nextDouble(0.1, 4) : 0)
            .edges();
    Csr weighted = edges.map((u, _, weight) -> weight * (1 + u % 4)).withUnitMean();
    double[][] x = Dense.random(nodes, 3, 1.5, random);
    DoubleSupplier exact = () -> exactLoss(edges, weighted, negatives, x);

    NegativeSampling sampling = EdgeLoss.of(ops, edges, weighted, negatives, 3);
    Matrix vectors = Dense.upload(ops, x);
    Matrix gradient = ops.zerosLike(vectors);
    Matrix mean = ops.zerosLike(vectors);
    Sparse share = ops.sparse(Csr.diagonal(nodes, _ -> 1.0 / steps));
    Clock clock = ops.clock();
    Runnable step =
        ops.replayable(
            () -> {
              clock.tick();
              sampling.gradient(vectors, Seed.of(2), clock, gradient);
              ops.multiply(share, gradient, 1, mean, mean);
            });
    double loss = 0;
    for (int i = 0; i < steps; i++) {
      step.run();
      loss += sampling.loss() / steps;
    }
    double[][] slopes = Dense.slopes(x, exact);
    assertThat(loss).isCloseTo(exact.getAsDouble(), withinPercentage(1));
    assertThat(Dense.relativeError(Dense.download(ops, gradient), slopes))
        .as("one step")
        .isGreaterThan(0.1);
    assertThat(Dense.relativeError(Dense.download(ops, mean), slopes)).isLessThan(0.03);
  }

  static void assertRefused(String name, Runnable call, String cause) {
    assertThatThrownBy(call::run, name)
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  /** Σ over edges of w (−ln σ(u·v) − K E[ln σ(−u·z)]), with z drawn by out-degree^0.75. */
  private static double exactLoss(Csr edges, Csr weighted, int negatives, double[][] x) {
    double[] noise =
        IntStream.range(0, x.length).mapToDouble(z -> Math.pow(edges.rowSum(z), 0.75)).toArray();
    double mass = Arrays.stream(noise).sum();
    double loss = 0;
    for (int u = 0; u < x.length; u++) {
      double push = 0;
      for (int z = 0; z < x.length; z++) {
        push += noise[z] / mass * Math.log1p(Math.exp(Dense.dot(x[u], x[z])));
      }
      for (int edge = weighted.start(u); edge < weighted.end(u); edge++) {
        double pull = Math.log1p(Math.exp(-Dense.dot(x[u], x[weighted.indices()[edge]])));
        loss += weighted.values()[edge] * (pull + negatives * push);
      }
    }
    return loss;
  }

  /** Each takes a 3 × 3 matrix in one of its places. */
  private Map<String, Consumer<Matrix>> operationsOnASquare() {
    Matrix a = ops.zeros(3, 3);
    Matrix b = ops.zeros(3, 3);
    Matrix c = ops.zeros(3, 3);
    Matrix bias = ops.zeros(1, 3);
    Csr triangle = Networks.graph(3, false, (_, _) -> 1).edges();
    Sparse sparse = ops.sparse(triangle);
    Attention attention = ops.attention(triangle);
    NegativeSampling sampling = EdgeLoss.of(ops, triangle, triangle, 1, 3);
    Clock clock = ops.clock();
    clock.tick();
    Map<String, Consumer<Matrix>> all = new LinkedHashMap<>();
    all.put("upload", m -> ops.upload(Table.zeros(3, 3), m));
    all.put("download", m -> ops.download(m, Table.zeros(3, 3), 0));
    all.put("copy from", m -> ops.copy(m, a));
    all.put("copy to", m -> ops.copy(a, m));
    all.put("fill", m -> ops.fillUniform(m, 1, Seed.of(1)));
    all.put("normalize", m -> ops.normalizeRows(m, 1));
    all.put("pair dots", m -> ops.pairDots(m, new int[] {0}, new int[] {2}));
    all.put("top k queries", m -> ops.topK(m, a, 2));
    all.put("top k base", m -> ops.topK(a, m, 2));
    all.put("ratio", m -> ops.multiplyByRatio(a, b, m));
    all.put("log", m -> ops.positiveLog(m));
    all.put("sparse input", m -> ops.multiply(sparse, m, a));
    all.put("sparse addend", m -> ops.multiply(sparse, a, 1, m, b));
    all.put("sparse output", m -> ops.multiply(sparse, a, m));
    all.put("product", m -> ops.multiply(a, m, 0, b));
    all.put("by transpose", m -> ops.multiplyByTranspose(m, a, 0, b));
    all.put("transpose product", m -> ops.transposeMultiply(a, b, m));
    all.put("pool", m -> ops.poolAndActivate(sparse, m, bias, a));
    all.put("convolve", m -> ops.convolveAndActivate(a, m, bias, b));
    all.put("activation", m -> ops.activationBackward(m, a));
    all.put("attend", m -> attention.forward(a, m));
    all.put("attend backward", m -> attention.backward(a, m, b));
    all.put("negatives", m -> sampling.gradient(a, Seed.of(1), clock, m));
    all.put("adam", m -> ops.adam(a, b, c, m, 0.1f, clock));
    return all;
  }
}
