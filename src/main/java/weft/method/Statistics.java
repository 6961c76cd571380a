package weft.method;

import java.util.Arrays;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;

/** Small summaries of a matrix on the device. */
public final class Statistics {
  private Statistics() {}

  /** xᵀ x. */
  public static Table gram(LinearAlgebra ops, Matrix x) {
    try (Scope _ = ops.scope()) {
      Matrix gram = ops.zeros(x.columns(), x.columns());
      ops.transposeMultiply(x, x, gram);
      return ops.download(gram);
    }
  }

  /** Each row's squared length. */
  public static float[] rowSquares(LinearAlgebra ops, Matrix x) {
    int[] rows = new int[x.rows()];
    Arrays.setAll(rows, row -> row);
    return ops.pairDots(x, rows, rows);
  }

  public static double sumOfSquares(LinearAlgebra ops, Matrix x) {
    double sum = 0;
    for (float square : rowSquares(ops, x)) {
      sum += square;
    }
    return sum;
  }

  /** The cosine of rows {@code left[i]} and {@code right[i]}, or zero where one is zero. */
  public static float[] cosines(LinearAlgebra ops, Matrix x, int[] left, int[] right) {
    float[] cosines = ops.pairDots(x, left, right);
    float[] leftSquares = ops.pairDots(x, left, left);
    float[] rightSquares = ops.pairDots(x, right, right);
    for (int pair = 0; pair < cosines.length; pair++) {
      double lengths = Math.sqrt((double) leftSquares[pair] * rightSquares[pair]);
      cosines[pair] = lengths == 0 ? 0 : (float) (cosines[pair] / lengths);
    }
    return cosines;
  }
}
