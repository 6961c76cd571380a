package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;

/**
 * Ridge regression by preconditioned conjugate gradients. All the targets' columns count as one
 * vector, so a step is two products whatever their number.
 */
public final class Ridge {
  private Ridge() {}

  /**
   * Moves {@code weights} from zero towards the minimum of ‖x weights − targets‖² + penalty
   * ‖weights‖², and overwrites {@code targets}.
   *
   * @param columnSquares about the diagonal of xᵀ x
   */
  public static void solve(
      LinearAlgebra ops,
      Operator x,
      double[] columnSquares,
      float penalty,
      int steps,
      Matrix targets,
      Matrix weights) {
    try (Scope _ = ops.scope()) {
      Csr inverseDiagonal =
          Csr.diagonal(x.columns(), column -> 1 / (columnSquares[column] + penalty));
      Sparse precondition = ops.sparse(inverseDiagonal);
      Matrix residual = ops.zerosLike(weights);
      Matrix direction = ops.zerosLike(weights);
      Matrix change = ops.zerosLike(weights);
      x.backward().apply(targets, residual);
      double previous = Double.POSITIVE_INFINITY;
      for (int step = 1; step <= steps; step++) {
        float[] squares = Statistics.rowSquares(ops, residual);
        double size = 0;
        for (int row = 0; row < squares.length; row++) {
          size += (double) squares[row] * inverseDiagonal.values()[row];
        }
        ops.multiply(precondition, residual, (float) (size / previous), direction, direction);
        x.forward().apply(direction, targets);
        double curvature =
            Statistics.sumOfSquares(ops, targets)
                + penalty * Statistics.sumOfSquares(ops, direction);
        if (size == 0 || curvature == 0) {
          return;
        }
        float length = (float) (size / curvature);
        Operators.add(ops, length, direction, 1, weights);
        if (step < steps) {
          x.backward().apply(targets, change);
          Operators.add(ops, penalty, direction, 1, change);
          Operators.add(ops, -length, change, 1, residual);
        }
        previous = size;
      }
    }
  }
}
