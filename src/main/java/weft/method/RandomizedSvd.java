package weft.method;

import static weft.method.Statistics.symmetricProduct;

import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.linear.NonPositiveDefiniteMatrixException;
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

  /** The work space of {@link #rightVectors} for an operator of this shape. */
  public static Footprint footprint(Extent size, double rows, double columns, int rank) {
    double shorter = Math.min(rows, columns);
    return size.matrix(Math.max(rows, columns) + 2 * shorter, width(shorter, rank));
  }

  static int width(double shorterSide, int rank) {
    return (int) Math.min(shorterSide, rank + OVERSAMPLING);
  }

  /** The columns of the thin matrices that the operator will be applied to. */
  public static int width(Operator a, int rank) {
    return width(Math.min(a.rows(), a.columns()), rank);
  }

  /**
   * Writes the leading right singular vectors into the columns of {@code out}, and returns their
   * singular values. Past the operator's rank both are zero.
   */
  public static double[] rightVectors(
      LinearAlgebra ops, Operator a, int powerIterations, Seed seed, Matrix out) {
    boolean rightIsShorter = a.columns() <= a.rows();
    Operator tall = rightIsShorter ? a : a.transposed();
    try (Scope _ = ops.scope()) {
      Matrix basis = ops.zeros(tall.columns(), width(a, out.columns()));
      Matrix image = ops.zeros(tall.rows(), basis.columns());
      iterate(ops, tall, powerIterations, seed, image, basis);
      tall.forward().apply(basis, image);
      return rotate(
          ops,
          symmetricProduct(ops, image, image),
          rightIsShorter ? basis : image,
          !rightIsShorter,
          out);
    }
  }

  /**
   * Writes orthonormal columns that span about what as many leading right singular vectors do,
   * which is quicker. There must be no more columns than the operator has rows or columns.
   */
  public static void rightSubspace(
      LinearAlgebra ops, Operator a, int powerIterations, Seed seed, Matrix out) {
    try (Scope _ = ops.scope()) {
      iterate(ops, a, powerIterations, seed, ops.zeros(a.rows(), out.columns()), out);
    }
  }

  /** As {@link #rightVectors}, but exact, for a stored matrix with few columns. */
  public static double[] exactRightVectors(LinearAlgebra ops, Matrix a, Matrix out) {
    try (Scope _ = ops.scope()) {
      Matrix identity = ops.upload(Table.of(a.columns(), a.columns(), (i, j) -> i == j ? 1 : 0));
      return rotate(ops, symmetricProduct(ops, a, a), identity, false, out);
    }
  }

  private static void iterate(
      LinearAlgebra ops, Operator a, int powerIterations, Seed seed, Matrix image, Matrix basis) {
    Matrix spare = ops.zerosLike(basis);
    ops.fillUniform(image, 1, seed);
    for (int iteration = 0; iteration < powerIterations; iteration++) {
      a.backward().apply(image, spare);
      orthonormalize(ops, spare, basis);
      a.forward().apply(basis, image);
    }
    // Only the last basis has to be exactly orthonormal, which takes a second pass.
    a.backward().apply(image, basis);
    orthonormalize(ops, basis, spare);
    orthonormalize(ops, spare, basis);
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
    double[][] gram = symmetricProduct(ops, x, x).getData();
    double[] scales = new double[width];
    for (int i = 0; i < width; i++) {
      scales[i] = gram[i][i] > 0 ? 1 / Math.sqrt(gram[i][i]) : 0;
    }
    for (int i = 0; i < width; i++) {
      for (int j = 0; j < width; j++) {
        gram[i][j] *= scales[i] * scales[j];
      }
    }
    CholeskyDecomposition cholesky = factor(gram, RIDGE_PER_COLUMN * (width + OVERSAMPLING));
    double[][] inverse = cholesky.getSolver().solve(cholesky.getL()).getData();
    try (Scope _ = ops.scope()) {
      ops.multiply(
          x, ops.upload(Table.of(width, width, (i, j) -> scales[i] * inverse[i][j])), 0, out);
    }
  }

  /** Raises the ridge until it outweighs the rounding in a Gram matrix of dependent columns. */
  private static CholeskyDecomposition factor(double[][] gram, double ridge) {
    for (int i = 0; i < gram.length; i++) {
      gram[i][i] = 1 + ridge;
    }
    try {
      return new CholeskyDecomposition(new Array2DRowRealMatrix(gram, false), 0, ridge / 2);
    } catch (NonPositiveDefiniteMatrixException _) {
      return factor(gram, 4 * ridge);
    }
  }
}
