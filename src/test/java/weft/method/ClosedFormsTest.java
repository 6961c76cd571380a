package weft.method;

import static org.apache.commons.math3.linear.MatrixUtils.createRealIdentityMatrix;
import static org.apache.commons.math3.linear.MatrixUtils.createRealMatrix;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Matrix;
import weft.core.Table;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Graph;
import weft.network.Network;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** The closed forms against dense computations in double precision. */
class ClosedFormsTest {
  @AutoClose private final Cpu cpu = new Cpu(1);

  /** The vocabulary has 60 words, so either side may be the shorter. */
  @ParameterizedTest
  @CsvSource({"18, 3", "18, 30", "120, 4", "120, 50"})
  void lsaIsTheTruncatedSvd(int nodes, int dim) {
    Network network = Networks.of(Planted.links(nodes, 1), Planted.texts(nodes, 0.8, 2));
    SingularValueDecomposition svd = new SingularValueDecomposition(tfIdf(network.corpus()));
    RealMatrix expected = leading(svd.getU().multiply(svd.getS()), Math.min(dim, nodes));
    assertCosines(new Lsa(dim).fit(network, cpu.job(1)).vectors(), 0, dim, expected);
  }

  /** Alternating ridge steps, as in the paper, must end where the closed form does. */
  @ParameterizedTest
  @CsvSource({"false, 0.2", "true, 0.2", "false, 0.6"})
  void tadwIsWhereAlternatingStepsEnd(boolean directed, double penalty) {
    int nodes = 24;
    int rank = 10;
    int half = 3;
    Random random = new Random(1);
    Graph graph = Networks.random(nodes, directed, 0.1, random);
    Network network = Networks.of(graph, Planted.texts(nodes, 0.8, 2));
    SingularValueDecomposition svd = new SingularValueDecomposition(tfIdf(network.corpus()));
    RealMatrix f = leading(svd.getU(), rank);
    RealMatrix p =
        createRealMatrix(
            Dense.of(graph.neighbours().map((u, _, w) -> w / graph.neighbours().rowSum(u))));
    RealMatrix g = p.add(p.multiply(p)).scalarMultiply(0.5).multiply(f);
    RealMatrix w = createRealMatrix(Dense.random(nodes, half, 1, random));
    RealMatrix h = ridge(w, g, penalty / 2);
    for (int step = 0; step < 2000; step++) {
      w = ridge(h.transpose(), g.transpose(), penalty / 2).transpose();
      h = ridge(w, g, penalty / 2);
    }

    Table vectors = new Tadw(2 * half, rank, penalty).fit(network, cpu.job(1)).vectors();
    assertCosines(vectors, 0, half, w);
    assertCosines(
        vectors,
        half,
        half,
        leading(svd.getU().multiply(svd.getS()), rank).multiply(h.transpose()));
  }

  @ParameterizedTest
  @CsvSource({"30, 8, 0.6", "8, 30, 0.6", "1, 1, 5", "30, 8, 0.001"})
  void ridgeSolvesTheNormalEquations(int rows, int columns, float penalty) {
    Random random = new Random(1);
    RealMatrix x = createRealMatrix(Dense.random(rows, columns, 1, random));
    double[][] targets = Dense.random(rows, 3, 1, random);
    double[] squares = new double[columns];
    Arrays.setAll(squares, column -> Dense.dot(x.getColumn(column), x.getColumn(column)));
    Matrix weights = cpu.ops.zeros(columns, 3);
    Operator operator = Operators.of(cpu.ops, Dense.sparse(x.getData()));
    Ridge.solve(cpu.ops, operator, squares, penalty, 40, Dense.upload(cpu.ops, targets), weights);
    double[][] expected = ridge(x, createRealMatrix(targets), penalty).getData();
    assertThat(Dense.relativeError(Dense.download(cpu.ops, weights), expected)).isLessThan(1e-4);
  }

  @Test
  void contentIsTextBesideFeaturesCentredOnTheFilledRows() {
    int nodes = 12;
    Corpus texts = Planted.pick(Planted.texts(nodes, 0.8, 2), nodes, u -> u < 3 ? -1 : u);
    Table all = Planted.features(nodes, 7);
    Table values = Table.of(nodes, 6, (u, column) -> u == 0 || u == 5 ? 0 : all.get(u, column));
    int words = texts.words().size();
    RealMatrix expected = createRealMatrix(nodes, words + 6);
    expected.setSubMatrix(tfIdf(texts).getData(), 0, 0);
    expected.setSubMatrix(unitRows(Dense.of(values)).getData(), 0, words);
    for (int column = 0; column < words + 6; column++) {
      double mean = Arrays.stream(expected.getColumn(column)).sum() / (nodes - 1);
      for (int node = 1; node < nodes; node++) {
        expected.addToEntry(node, column, -mean);
      }
    }

    ContentRows rows = ContentRows.of(new Content(texts, new Features.Dense(values)), cpu.job(1));
    Operator centred = rows.centred(rows.means());
    assertThat(Dense.relativeError(stored(centred), expected.getData())).isLessThan(1e-5);
    assertThat(Dense.relativeError(stored(centred.transposed()), expected.transpose().getData()))
        .isLessThan(1e-5);
  }

  private double[][] stored(Operator operator) {
    double[][] identity = createRealIdentityMatrix(operator.columns()).getData();
    return Dense.download(cpu.ops, operator.times(cpu.ops, Dense.upload(cpu.ops, identity)));
  }

  private RealMatrix tfIdf(Corpus corpus) {
    return createRealMatrix(Dense.of(TfIdf.of(corpus, cpu.workers).rows()));
  }

  private static RealMatrix ridge(RealMatrix x, RealMatrix targets, double penalty) {
    RealMatrix shift = createRealIdentityMatrix(x.getColumnDimension()).scalarMultiply(penalty);
    return MatrixUtils.inverse(x.transpose().multiply(x).add(shift))
        .multiply(x.transpose().multiply(targets));
  }

  private static RealMatrix leading(RealMatrix matrix, int columns) {
    return matrix.getSubMatrix(0, matrix.getRowDimension() - 1, 0, columns - 1);
  }

  private static RealMatrix unitRows(double[][] rows) {
    for (double[] row : rows) {
      double length = Math.sqrt(Dense.dot(row, row));
      Arrays.setAll(row, column -> length == 0 ? 0 : row[column] / length);
    }
    return createRealMatrix(rows);
  }

  /** Factors are unique only up to a rotation, which cosines do not see. */
  private static void assertCosines(Table vectors, int first, int columns, RealMatrix expected) {
    Table part = Table.of(vectors.rows(), columns, (u, column) -> vectors.get(u, first + column));
    RealMatrix unit = unitRows(expected.getData());
    double[][] cosines = unit.multiply(unit.transpose()).getData();
    assertThat(Dense.relativeError(Planted.scores(part, part), cosines)).isLessThan(2e-3);
  }
}
