package weft.compute.check;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weft.compute.RegressionOps;
import weft.compute.RegressionOps.SquaredError;
import weft.core.Csr;
import weft.core.Table;

/** The cases of {@link weft.compute.RegressionOps}. */
final class RegressionCases {
  private RegressionCases() {}

  static void squaredError(Trial t) {
    Csr targets = Patterns.texts(t.rows, t.rows + 1, t.nextSeed());
    SquaredError error = t.backend.squaredError(targets);
    Operand left = t.nodeVectors();
    Operand right = t.random(t.rows + 1, t.columns, Math.sqrt(3.0 / t.columns));
    Operand earlier = t.nodeVectors();
    Operand sum = t.nodeVectors();
    double gathered = (double) targets.entries() * t.columns;
    t.run(
        4 * gathered,
        gathered + 5 * t.cells(),
        () -> {
          t.backend.copy(earlier.matrix, sum.matrix);
          error.addGradient(left.matrix, right.matrix, sum.matrix);
        });
    Supplier<Fit> fit = () -> Fit.of(targets, left.values(), right.values());
    t.expect(sum, () -> Reference.add(fit.get().gradient, 1, earlier.values()));
    t.expect(() -> new double[][] {{error.loss()}}, () -> new double[][] {{fit.get().loss}});
    t.expectGradient(
        left,
        () -> Reference.add(t.download(sum.matrix), -1, earlier.values()),
        () -> fit.get().loss);
  }

  static void logisticSums(Trial t) {
    int parts = RegressionOps.summedParts(t.rows);
    Operand scores = t.random(t.rows, t.columns, 12);
    Operand bias = t.random(1, t.columns);
    Operand slopes = t.random(t.rows, t.columns);
    Operand sums = t.random(2 * parts, t.columns);
    t.run(
        30 * t.cells(),
        4 * t.cells(),
        () -> {
          t.backend.copy(scores.matrix, slopes.matrix);
          t.backend.logisticSums(slopes.matrix, bias.matrix, sums.matrix);
        });
    Table.Values loss = (r, c) -> Math.log1p(Math.exp(scores.values()[r][c] + bias.values()[0][c]));
    Table.Values slope = (r, c) -> -Math.expm1(-loss.at(r, c));
    Table.Values summed =
        (r, c) ->
            IntStream.range(0, RegressionOps.SUMMED_ROWS)
                .map(row -> r % parts * RegressionOps.SUMMED_ROWS + row)
                .filter(row -> row < t.rows)
                .mapToDouble(row -> (r < parts ? loss : slope).at(row, c))
                .sum();
    t.expect(slopes, () -> Reference.table(t.rows, t.columns, slope));
    t.expect(sums, () -> Reference.table(2 * parts, t.columns, summed));
    t.expectGradient(
        scores,
        slopes,
        () ->
            Arrays.stream(Reference.table(t.rows, t.columns, loss))
                .flatMapToDouble(Arrays::stream)
                .sum());
  }

  private record Fit(double loss, double[][] gradient) {
    static Fit of(Csr targets, double[][] left, double[][] right) {
      double loss = 0;
      double[][] gradient = new double[left.length][left[0].length];
      for (int row = 0; row < left.length; row++) {
        for (int entry = targets.start(row); entry < targets.end(row); entry++) {
          double[] other = right[targets.indices()[entry]];
          double error = Reference.dot(left[row], other) - targets.values()[entry];
          loss += error * error / 2;
          Reference.addTo(gradient[row], error, other);
        }
      }
      return new Fit(loss, gradient);
    }
  }
}
