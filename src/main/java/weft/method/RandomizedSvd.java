package weft.method;

import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Seed;
import weft.core.Table;

/**
 * Truncated SVD by subspace iteration (Halko, Martinsson and Tropp 2011). The basis lives on the
 * operator's shorter side, where making it orthonormal is cheapest.
 */
public final class RandomizedSvd {
  private static final int OVERSAMPLING = 16;

  /** Squared singular values under this share of the largest are float32 noise. */
  private static final double NOISE = 1e-6;

  /**
   * Keeps Cholesky's pivots positive when columns are dependent, as the noise allows them not to
   * be.
   */
  private static final double RIDGE_PER_COLUMN = 1e-7;

  private RandomizedSvd() {}

  /** The columns of the thin matrices that the operator will be applied to. */
  public static int width(Operator a, int rank) {
    return Math.min(rank + OVERSAMPLING, Math.min(a.rows(), a.columns()));
  }

  /**
   * Writes the leading right singular vectors into the columns of {@code out}, and returns their
   * singular values. Past the operator's rank both are zero.
   */
  public static double[] rightVectors(
      LinearAlgebra ops, Operator a, int powerIterations, Seed seed, Matrix out) {
    int shorter = Math.min(a.rows(), a.columns());
    int width = width(a, out.columns());
    boolean rightIsShorter = a.columns() == shorter;
    Operator tall = rightIsShorter ? a : a.transposed();
    try (Scope _ = ops.scope()) {
      Matrix basis = ops.zeros(shorter, width);
      Matrix spare = ops.zerosLike(basis);
      Matrix image = ops.zeros(Math.max(a.rows(), a.columns()), width);
      ops.fillUniform(image, 1, seed);
      for (int iteration = 0; iteration <= powerIterations; iteration++) {
        // Only the last basis has to be exactly orthonormal, which takes a second pass.
        if (iteration < powerIterations) {
          tall.backward().apply(image, spare);
        } else {
          tall.backward().apply(image, basis);
          orthonormalize(ops, basis, spare);
        }
        orthonormalize(ops, spare, basis);
        tall.forward().apply(basis, image);
      }
      return rotate(ops, gram(ops, image), rightIsShorter ? basis : image, !rightIsShorter, out);
    }
  }

  /** Turns {@code span} to the Gram matrix's leading eigenvectors. */
  private static double[] rotate(
      LinearAlgebra ops, RealMatrix gram, Matrix span, boolean divideByValues, Matrix out) {
    EigenDecomposition eigen = new EigenDecomposition(gram);
    double[] squares = eigen.getRealEigenvalues();
    double[] values = new double[out.columns()];
    Table rotation = Table.zeros(squares.length, values.length);
    for (int k = 0;
        k < Math.min(values.length, squares.length) && squares[k] > NOISE * squares[0];
        k++) {
      values[k] = Math.sqrt(squares[k]);
      RealVector vector = eigen.getEigenvector(k);
      // An eigenvector's sign is arbitrary; fixing it keeps devices alike.
      double sign = vector.getMaxValue() >= -vector.getMinValue() ? 1 : -1;
      for (int i = 0; i < squares.length; i++) {
        rotation.set(i, k, (float) (sign * vector.getEntry(i) / (divideByValues ? values[k] : 1)));
      }
    }
    ops.multiply(span, ops.upload(rotation), 0, out);
    return values;
  }

  /**
   * Cholesky QR: out = x L⁻ᵀ, where L Lᵀ is the Gram matrix of x with its columns at unit length.
   */
  private static void orthonormalize(LinearAlgebra ops, Matrix x, Matrix out) {
    int width = x.columns();
    double[][] gram = gram(ops, x).getData();
    double[] scales = new double[width];
    for (int i = 0; i < width; i++) {
      scales[i] = gram[i][i] > 0 ? 1 / Math.sqrt(gram[i][i]) : 0;
    }
    for (int i = 0; i < width; i++) {
      for (int j = 0; j < width; j++) {
        gram[i][j] =
            i == j
                ? 1 + RIDGE_PER_COLUMN * (width + OVERSAMPLING)
                : gram[i][j] * (scales[i] * scales[j]);
      }
    }
    CholeskyDecomposition cholesky =
        new CholeskyDecomposition(MatrixUtils.createRealMatrix(gram), 0, 0);
    double[][] inverse = cholesky.getSolver().solve(cholesky.getL()).getData();
    try (Scope _ = ops.scope()) {
      ops.multiply(
          x, ops.upload(Table.of(width, width, (i, j) -> scales[i] * inverse[i][j])), 0, out);
    }
  }

  /** Exactly symmetric, as Commons Math requires. */
  private static RealMatrix gram(LinearAlgebra ops, Matrix x) {
    Table table = Statistics.gram(ops, x);
    double[][] gram = new double[x.columns()][x.columns()];
    for (int i = 0; i < gram.length; i++) {
      for (int j = 0; j <= i; j++) {
        gram[i][j] = table.get(i, j);
        gram[j][i] = gram[i][j];
      }
    }
    return MatrixUtils.createRealMatrix(gram);
  }
}
