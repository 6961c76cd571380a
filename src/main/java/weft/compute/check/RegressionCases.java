package weft.compute.check;

import java.util.function.Supplier;
import weft.compute.RegressionOps.SquaredError;
import weft.core.Csr;

/** The case of {@link weft.compute.RegressionOps}. */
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
