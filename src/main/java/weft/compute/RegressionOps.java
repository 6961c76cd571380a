package weft.compute;

import weft.core.Csr;

/** The step of methods that fit dot products to the entries of a sparse matrix. */
public interface RegressionOps {
  /** Prepares ½ Σ (left_i·right_j − y_ij)², over the entries y_ij of {@code targets}. */
  SquaredError squaredError(Csr targets);

  /** The gradient at the right rows comes from a second one, for the transposed targets. */
  interface SquaredError {
    /** Adds the gradient at {@code left} to {@code gradient}. */
    void addGradient(Matrix left, Matrix right, Matrix gradient);

    /** The loss at the latest {@link #addGradient}. */
    double loss();
  }

  /** The preconditions of {@link SquaredError#addGradient}, for targets of the given shape. */
  static void requireShapes(int rows, int columns, Matrix left, Matrix right, Matrix gradient) {
    Shapes.nodeRows(rows, left, gradient);
    Shapes.is(right, columns, left.columns());
  }

  /** The loss, given some sums of squared errors. */
  static double totalLoss(float[] squares) {
    double sum = 0;
    for (float part : squares) {
      sum += part;
    }
    return sum / 2;
  }
}
