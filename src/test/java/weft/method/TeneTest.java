package weft.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Table;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Graph;
import weft.network.Network;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class TeneTest {
  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @CsvSource({"0.1, 100, 1", "0.1, 0.1, 1", "2, 0.5, 2"})
  void everyRoundLowersTheObjective(double alpha, double beta, int hops) {
    Network network = Networks.of(Networks.planted(60, 50));
    RealMatrix p = MatrixUtils.createRealMatrix(Dense.of(network.graph().edges().withUnitSums()));
    RealMatrix x = hops == 1 ? p : p.add(p.power(2));
    RealMatrix t =
        MatrixUtils.createRealMatrix(Dense.of(TfIdf.of(network.corpus(), cpu.workers).rows()));
    Tene.Factors f =
        new Tene.Factors(new Tene(11, alpha, beta, 1, hops, Tene.Output.BQ), network, cpu.job(1));
    double previous = Double.POSITIVE_INFINITY;
    for (int round = 0; round < 40; round++) {
      f.update();
      double objective =
          misfit(x, f.b, f.u) + alpha * misfit(values(f.q), f.u, f.h) + beta * misfit(t, f.q, f.v);
      assertThat(objective).isLessThan(previous);
      previous = objective;
    }
    double allZero = Math.pow(x.getFrobeniusNorm(), 2) + beta * Math.pow(t.getFrobeniusNorm(), 2);
    assertThat(previous).isLessThan(0.9 * allZero);
  }

  @Test
  void negativeFeaturesGetColumnsOfTheirOwn() {
    double[][] signed = {{3, -2}, {0, 0}, {-1, 4}};
    double[][] split = {{3, 0, 0, 2}, {0, 0, 0, 0}, {0, 4, 1, 0}};
    Features dense = new Features.Dense(Table.of(3, 2, (r, c) -> signed[r][c]));
    assertThat(split(dense)).isDeepEqualTo(split);
    assertThat(split(new Features.Sparse(Dense.sparse(signed)))).isDeepEqualTo(split);
    assertThat(split(new Features.Sparse(Dense.sparse(split)))).isDeepEqualTo(split);
  }

  /** Only the words tell halves apart, and only a feature's sign tells odd from even. */
  @Test
  void textAndFeaturesBothCount() {
    Graph graph = Networks.random(40, false, 0.2, new Random(1));
    Corpus corpus = Networks.corpus(40, 2, node -> new int[] {node / 20});
    Features features = new Features.Dense(Table.of(40, 1, (node, _) -> node % 2 - 0.5));
    Network network =
        new Network(Networks.of(graph, corpus).ids(), graph, new Content(corpus, features));
    double[][] scores =
        Dense.scores(
            Dense.of(Tene.RECIPE.method(Map.of("dim", "8")).fit(network, cpu.job(1)).vectors()));
    double[] sums = new double[4];
    for (int u = 0; u < 40; u++) {
      for (int v = 0; v < 40; v++) {
        sums[(u / 20 == v / 20 ? 0 : 1) + (u % 2 == v % 2 ? 0 : 2)] += scores[u][v] / 400;
      }
    }
    assertThat(sums[0]).isGreaterThan(sums[1] + 0.1).isGreaterThan(sums[2] + 0.1);
  }

  private double[][] split(Features features) {
    return Dense.of(Tene.splitBySign(features, cpu.workers));
  }

  private double misfit(RealMatrix target, Tene.Factor left, Tene.Factor right) {
    RealMatrix product = values(left).multiply(values(right).transpose());
    return Math.pow(target.subtract(product).getFrobeniusNorm(), 2);
  }

  private RealMatrix values(Tene.Factor factor) {
    return MatrixUtils.createRealMatrix(Dense.download(cpu.ops, factor.values));
  }
}
