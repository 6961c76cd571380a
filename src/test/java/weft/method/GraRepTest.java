package weft.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.core.Seed;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class GraRepTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  /** Ten groups give X a gap at the rank taken; 150 nodes give it a whole and a part block. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theExactFormMatchesADenseComputation(boolean directed) {
    Random random = new Random(1);
    int n = 150;
    Graph graph =
        Networks.graph(
            n,
            directed,
            (u, v) ->
                random.nextDouble() < (u % 10 == v % 10 ? 0.8 : 0.005)
                    ? random.nextDouble(1, 3)
                    : 0);
    RealMatrix a = MatrixUtils.createRealMatrix(Dense.of(graph.edges()));
    double[][] p = a.add(a.transpose()).getData();
    for (double[] row : p) {
      double degree = Arrays.stream(row).sum();
      Arrays.setAll(row, j -> row[j] / degree);
    }
    double[][] vectors = Dense.of(fit(graph, Map.of("dim", "30", "steps", "3")).vectors());
    for (int k = 1; k <= 3; k++) {
      int first = 10 * (k - 1);
      double[][] w =
          Arrays.stream(vectors)
              .map(row -> Arrays.copyOfRange(row, first, first + 10))
              .toArray(double[][]::new);
      double[][] expected = definition(MatrixUtils.createRealMatrix(p).power(k), 10);
      assertThat(Dense.relativeError(Dense.scores(w), Dense.scores(expected))).isLessThan(5e-3);
    }
  }

  @Test
  void sampledColumnsAgreeWithTheExactForm() {
    Random random = new Random(2);
    Graph graph =
        Networks.graph(
            600, false, (u, v) -> random.nextDouble() < (u % 6 == v % 6 ? 0.2 : 0.004) ? 1 : 0);
    assertAgree(graph, "24", 0, 0.05);
  }

  @Test
  void sampledWalksAgreeWithTheExactForm() {
    // Small groups keep X sparse; four large ones give it a gap.
    Random random = new Random(3);
    GraphBuilder builder = new GraphBuilder(false);
    for (int u = 0; u < 400; u++) {
      for (int v = u + 1; v < (u / 100 + 1) * 100; v++) {
        if (random.nextDouble() < 0.3) {
          builder.add(u, v, random.nextDouble(1, 2));
        }
      }
    }
    for (int u = 400; u < 1000; u += 2) {
      builder.add(u, u + 1, 1);
    }
    assertAgree(builder.build(1000), "16", 3, 0.05);
  }

  @Test
  void aSampledStepIsUnbiasedAndExactWithEnoughWalkers() {
    Csr p = Networks.random(30, false, 0.4, new Random(4)).edges().withUnitSums();
    double[][] square = MatrixUtils.createRealMatrix(Dense.of(p)).power(2).getData();
    Csr many = Transitions.sampleStep(p, p, 100_000, Seed.of(1), cpu.workers);
    assertThat(Dense.relativeError(Dense.of(many), square)).isLessThan(1e-6);
    RealMatrix mean = MatrixUtils.createRealMatrix(30, 30);
    for (int seed = 0; seed < 1000; seed++) {
      Csr few = Transitions.sampleStep(p, p, 30, Seed.of(seed), cpu.workers);
      mean = mean.add(MatrixUtils.createRealMatrix(Dense.of(few)).scalarMultiply(1e-3));
    }
    assertThat(Dense.relativeError(mean.getData(), square)).isLessThan(0.04);
  }

  @Test
  void aLargeHubTakesTheSampledForm() {
    GraphBuilder builder = new GraphBuilder(false);
    IntStream.range(1, 100_000).forEach(leaf -> builder.add(0, leaf, 1));
    Embedding star =
        fit(builder.build(100_000), Map.of("dim", "4", "walkers", "4", "columns", "16"));
    assertThat(star.fact("exact-gflop").longValue()).isGreaterThan(3000);
    assertThat(star.fact("sampled-steps")).isEqualTo(3);
  }

  /** Compares the scores among the first 400 nodes. */
  private void assertAgree(Graph graph, String dim, int walkedSteps, double tolerance) {
    Embedding exact = fit(graph, Map.of("dim", dim));
    Embedding sampled = fit(graph, Map.of("dim", dim, "form", "sampled", "columns", "300"));
    assertThat(exact.fact("sampled-steps")).isEqualTo(0);
    assertThat(sampled.fact("walked-steps")).isEqualTo(walkedSteps);
    double[][] actual = Dense.scores(Arrays.copyOf(Dense.of(sampled.vectors()), 400));
    double[][] expected = Dense.scores(Arrays.copyOf(Dense.of(exact.vectors()), 400));
    assertThat(Dense.relativeError(actual, expected)).isPositive().isLessThan(tolerance);
  }

  private Embedding fit(Graph graph, Map<String, String> settings) {
    return GraRep.RECIPE
        .method(settings)
        .fit(Networks.of(graph, Corpus.withoutText(graph.nodes())), cpu.job(1));
  }

  private static double[][] definition(RealMatrix power, int rank) {
    int n = power.getRowDimension();
    double[][] x = new double[n][n];
    for (int j = 0; j < n; j++) {
      double gamma = Arrays.stream(power.getColumn(j)).sum();
      for (int i = 0; i < n; i++) {
        x[i][j] = Math.max(0, Math.log(power.getEntry(i, j) / gamma * n));
      }
    }
    SingularValueDecomposition svd =
        new SingularValueDecomposition(MatrixUtils.createRealMatrix(x));
    double[] s = svd.getSingularValues();
    double[][] w = svd.getU().getSubMatrix(0, n - 1, 0, rank - 1).getData();
    for (double[] row : w) {
      Arrays.setAll(row, i -> row[i] * Math.sqrt(s[i]));
    }
    return Dense.unitRows(w);
  }
}
