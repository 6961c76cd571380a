package weft.compute;

import weft.core.Csr;

/** The steps that fit dot products to the entries of a sparse matrix. */
public interface RegressionOps {
  /** The rows that {@link #logisticSums} adds up into one. */
  int SUMMED_ROWS = 128;

  /**
   * The part of logistic regression that is not linear. With z = scores + bias, each score becomes
   * σ(z). {@code sums} stacks two blocks, which have a row for every {@link #SUMMED_ROWS} rows of
   * scores: their column sums of ln(1 + exp z), and of σ(z).
   */
  void logisticSums(Matrix scores, Matrix bias, Matrix sums);

  /** The rows in each block of the sums of {@link #logisticSums}. */
  static int summedParts(int rows) {
    return Math.ceilDiv(rows, SUMMED_ROWS);
  }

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
