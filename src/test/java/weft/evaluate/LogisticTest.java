package weft.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Affine;
import weft.testing.Cpu;
import weft.testing.Dense;

class LogisticTest {
  private static final double PENALTY = Logistic.USUAL_PENALTY;

  @AutoClose private final Cpu cpu = new Cpu(2);

  /** Rows off the origin, whose columns differ in scale, around a centre for each class. */
  private record Problem(Table x, Csr classes) {
    static Problem of(int rows, int columns, int classes, double noise) {
      Random random = new Random(rows);
      Table centres = Table.of(classes, columns, (_, _) -> random.nextGaussian(1, 1));
      int[] labels = IntStream.range(0, rows).map(row -> row % classes).toArray();
      return new Problem(
          Table.of(
              rows,
              columns,
              (row, column) ->
                  random.nextGaussian(centres.get(labels[row], column), noise) / (1 + column)),
          Csr.selection(labels, classes));
    }

    double[] row(int row) {
      return IntStream.rangeClosed(0, x.columns())
          .mapToDouble(column -> column < x.columns() ? x.get(row, column) : 1)
          .toArray();
    }

    double loss(int label, double[] point) {
      double[] weights = Arrays.copyOf(point, x.columns());
      double loss = PENALTY * Dense.dot(weights, weights) / 2;
      for (int row = 0; row < x.rows(); row++) {
        double score = Dense.dot(row(row), point);
        loss += Math.log1p(Math.exp(classes.indices()[row] == label ? -score : score));
      }
      return loss;
    }

    double[] newton(int label) {
      int size = x.columns() + 1;
      double[] point = new double[size];
      for (int step = 0; step < 20; step++) {
        double[] gradient = new double[size];
        double[][] hessian = new double[size][size];
        for (int i = 0; i < x.columns(); i++) {
          gradient[i] = PENALTY * point[i];
          hessian[i][i] = PENALTY;
        }
        for (int row = 0; row < x.rows(); row++) {
          double[] values = row(row);
          double chance = 1 / (1 + Math.exp(-Dense.dot(values, point)));
          for (int i = 0; i < size; i++) {
            gradient[i] += (chance - (classes.indices()[row] == label ? 1 : 0)) * values[i];
            for (int j = 0; j < size; j++) {
              hessian[i][j] += chance * (1 - chance) * values[i] * values[j];
            }
          }
        }
        var solver = new LUDecomposition(MatrixUtils.createRealMatrix(hessian)).getSolver();
        var change = solver.solve(MatrixUtils.createRealVector(gradient));
        Arrays.setAll(point, i -> point[i] - change.getEntry(i));
      }
      return point;
    }
  }

  @Test
  void theGradientMatchesFiniteDifferencesOfThePlainLoss() {
    Problem problem = Problem.of(300, 7, 3, 1);
    LogisticLoss loss =
        new LogisticLoss(cpu.ops, cpu.ops.upload(problem.x), problem.classes.transpose(), PENALTY);
    double[] point = new Random(1).doubles(8, -1, 1).toArray();
    LogisticLoss.Value value = loss.at(new int[] {2}, new double[][] {point})[0];
    assertThat(value.loss()).isCloseTo(problem.loss(2, point), withinPercentage(1e-3));
    for (int i = 0; i < point.length; i++) {
      double[] above = point.clone();
      double[] below = point.clone();
      above[i] += 1e-5;
      below[i] -= 1e-5;
      double slope = (problem.loss(2, above) - problem.loss(2, below)) / 2e-5;
      assertThat(value.gradient()[i]).isCloseTo(slope, within(1e-3));
    }
  }

  @ParameterizedTest(name = "{0} x {1}, {2} classes, noise {3}")
  @CsvSource({"200, 9, 4, 1", "60, 20, 3, 0.01", "600, 5, 150, 0.5", "66000, 2, 2, 1"})
  void reachesTheOptimumOfNewtonsMethod(int rows, int columns, int classes, double noise) {
    Problem problem = Problem.of(rows, columns, classes, noise);
    double[][] found =
        Dense.of(
            Logistic.fit(cpu.ops.upload(problem.x), problem.classes, PENALTY, cpu.job(1))
                .weights());
    for (int label = classes - 1; label > 0; label -= 1 + classes / 8) {
      assertThat(problem.loss(label, found[label]))
          .isCloseTo(problem.loss(label, problem.newton(label)), withinPercentage(0.1));
    }
  }

  @Test
  void ranksClassesByTheirLogOddsAndOneWithoutRowsLast() {
    Problem problem = Problem.of(9000, 4, 3, 1);
    Matrix x = cpu.ops.upload(problem.x);
    Logistic model =
        Logistic.fit(x, Csr.selection(problem.classes.indices(), 4), PENALTY, cpu.job(1));
    Nearest best = model.best(cpu.ops, x, 4);
    float[] all = new Affine(model.weights()).values(cpu.ops, x);
    double[][] weights = Dense.of(model.weights());
    for (int place = 0; place < best.rows().length; place += 37) {
      double expected = Dense.dot(problem.row(place / 4), weights[best.rows()[place]]);
      assertThat((double) best.scores()[place]).isCloseTo(expected, within(1e-4));
      assertThat((double) all[place / 4 * 4 + best.rows()[place]])
          .isCloseTo(expected, within(1e-4));
      assertThat(best.rows()[place] == 3).isEqualTo(place % 4 == 3);
    }
  }
}
