package weft.method;

import java.util.Arrays;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;

/** Small summaries of a matrix on the device. */
public final class Statistics {
  private Statistics() {}

  /** xᵀ x. */
  public static Table gram(LinearAlgebra ops, Matrix x) {
    return product(ops, x, x);
  }

  /** xᵀ y where that is symmetric but for rounding, made exactly so, as Commons Math requires. */
  static RealMatrix symmetricProduct(LinearAlgebra ops, Matrix x, Matrix y) {
    Table table = Finite.product(product(ops, x, y));
    double[][] symmetric = new double[x.columns()][x.columns()];
    for (int i = 0; i < symmetric.length; i++) {
      for (int j = 0; j <= i; j++) {
        symmetric[i][j] = table.get(i, j);
        symmetric[j][i] = symmetric[i][j];
      }
    }
    return new Array2DRowRealMatrix(symmetric, false);
  }

  static Table product(LinearAlgebra ops, Matrix x, Matrix y) {
    try (Scope _ = ops.scope()) {
      Matrix product = ops.zeros(x.columns(), y.columns());
      ops.transposeMultiply(x, y, product);
      return ops.download(product);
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
