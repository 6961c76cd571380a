package weft.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class LaplacianTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  /** The sparse graphs have several components and isolated nodes; some have few eigenvalues. */
  @ParameterizedTest
  @CsvSource({"200, 0.01, 8", "200, 0.05, 8", "150, 0.5, 20", "40, 0.04, 64", "60, 0.2, 100"})
  void findsTheLowestEigenvaluesAboveZero(int n, double chance, int dim) {
    Graph graph = Networks.random(n, false, chance, new Random(n));
    double[] expected =
        Arrays.stream(spectrum(graph).getRealEigenvalues())
            .filter(v -> v > 1e-9)
            .sorted()
            .toArray();
    double[] actual = Dense.of(fit(graph, dim).part("eigenvalues"))[0];
    assertThat(actual).containsExactly(Arrays.copyOf(expected, dim), within(1e-3));
  }

  @Test
  void scoresAreTheCosinesOfTheEigenvectors() {
    Graph graph = Networks.random(120, false, 0.08, new Random(1));
    double[][] z = spectrum(graph).getV().getSubMatrix(0, 119, 109, 118).getData();
    double[][] actual = Dense.scores(Dense.of(fit(graph, 10).vectors()));
    assertThat(Dense.relativeError(actual, Dense.scores(Dense.unitRows(z)))).isLessThan(0.01);
  }

  @Test
  void thousandsOfSmallComponentsLeaveALargeOneItsSpectrum() {
    GraphBuilder builder = new GraphBuilder(false);
    int ring = 300;
    for (int node = 0; node < ring; node++) {
      builder.add(node, (node + 1) % ring, 1);
    }
    for (int node = ring; node < 20_000; node += 2) {
      builder.add(node, node + 1, 1);
    }
    Embedding model = fit(builder.build(30_000), 6);
    for (int k = 0; k < 6; k++) {
      int waves = k / 2 + 1;
      double expected = 1 - Math.cos(2 * Math.PI * waves / ring);
      assertThat((double) model.part("eigenvalues").get(0, k))
          .isCloseTo(expected, within(0.01 * expected));
    }
    assertThat(Arrays.stream(Dense.of(model.vectors())).skip(ring))
        .allMatch(row -> Dense.dot(row, row) == 0);
  }

  @Test
  void aNewcomerWithAnOldNodesLinksGetsItsVector() {
    Graph graph = Networks.random(150, false, 0.02, new Random(2));
    Network network = Networks.of(graph, Corpus.withoutText(150));
    Embedding model = fit(graph, 8);
    Newcomers twins = new Newcomers(network.ids(), network.content(), graph.edges());
    double[][] placed = Dense.of(new Laplacian(8, 20).embed(model, twins, cpu.job(1)));
    assertThat(Dense.relativeError(placed, Dense.of(model.vectors()))).isLessThan(0.01);
  }

  private Embedding fit(Graph graph, int dim) {
    return Laplacian.RECIPE
        .method(Map.of("dim", "" + dim))
        .fit(Networks.of(graph, Corpus.withoutText(graph.nodes())), cpu.job(1));
  }

  private static EigenDecomposition spectrum(Graph graph) {
    double[][] l = Dense.of(graph.edges());
    double[] degrees = Arrays.stream(l).mapToDouble(row -> Arrays.stream(row).sum()).toArray();
    for (int u = 0; u < l.length; u++) {
      for (int v = 0; v < l.length; v++) {
        l[u][v] = l[u][v] == 0 ? 0 : -l[u][v] / Math.sqrt(degrees[u] * degrees[v]);
      }
      l[u][u] = Math.signum(degrees[u]);
    }
    return new EigenDecomposition(MatrixUtils.createRealMatrix(l));
  }
}
