package weft.compute;

import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/**
 * Matrices and their products: all that a closed-form method needs. An output may not overlap an
 * input unless the operation says so. Where {@code beta} is zero, what it scales is not read.
 */
public interface LinearAlgebra {
  /** The floor of {@link #multiplyByRatio}. Products of smaller values would be slow denormals. */
  float LEAST_FACTOR = 1e-15f;

  Scope scope();

  Matrix zeros(int rows, int columns);

  Sparse sparse(Csr entries);

  void upload(Table source, Matrix target);

  /** Copies {@code source} into the columns of {@code target} from {@code firstColumn} on. */
  void download(Matrix source, Table target, int firstColumn);

  void copy(Matrix source, Matrix target);

  /** Copies {@code count} columns, and leaves the target's others as they are. */
  void copyColumns(Matrix source, int firstSource, Matrix target, int firstTarget, int count);

  /** Value (r, c) becomes {@code radius (2 seed.uniform(r columns + c) - 1)}. */
  void fillUniform(Matrix target, float radius, Seed seed);

  /** out = a x + beta addend. The addend may be {@code out}, or one row that is added to all. */
  void multiply(Sparse a, Matrix x, float beta, Matrix addend, Matrix out);

  /** out = a b + beta out. */
  void multiply(Matrix a, Matrix b, float beta, Matrix out);

  /** out = a bᵀ + beta out. */
  void multiplyByTranspose(Matrix a, Matrix b, float beta, Matrix out);

  /** out = aᵀ b, for tall matrices; with a = b, the Gram matrix. */
  void transposeMultiply(Matrix a, Matrix b, Matrix out);

  /** Scales each row to {@code length} in place. A zero row stays zero. */
  void normalizeRows(Matrix matrix, float length);

  /**
   * The update of non-negative factorisation, in place and value by value: x = x numerator /
   * denominator. A result is zero or at least {@link #LEAST_FACTOR}, and a denominator counts as at
   * least the square of that.
   */
  void multiplyByRatio(Matrix x, Matrix numerator, Matrix denominator);

  /** x = ln max(x, 1), in place and value by value. */
  void positiveLog(Matrix x);

  /** The dot product of rows {@code left[i]} and {@code right[i]}, for each i. */
  float[] pairDots(Matrix matrix, int[] left, int[] right);

  /**
   * For each query, the {@code k} rows of {@code base} with the largest dot products, or all its
   * rows if it has fewer. Exact, with ties going to the lower row; k is at most {@link
   * Nearest#MOST}. The queries may overlap the base.
   *
   * @param excluded for each query, the rows to pass over, in rising order. A list that they leave
   *     short ends in scores of minus infinity.
   */
  Nearest topK(Matrix queries, Matrix base, int k, Csr excluded);

  /**
   * For each query, how many rows of {@code base} have a dot product above its bar.
   *
   * @param excluded for each query, the rows that do not count, in rising order
   */
  int[] countAbove(Matrix queries, Matrix base, float[] bars, Csr excluded);

  default Nearest topK(Matrix queries, Matrix base, int k) {
    return topK(queries, base, k, Csr.empty(queries.rows(), base.rows()));
  }

  default void multiply(Sparse a, Matrix x, Matrix out) {
    multiply(a, x, 0, out, out);
  }

  default Matrix zerosLike(Matrix shape) {
    return zeros(shape.rows(), shape.columns());
  }

  default Matrix upload(Table source) {
    Matrix matrix = zeros(source.rows(), source.columns());
    upload(source, matrix);
    return matrix;
  }

  default Table download(Matrix source) {
    Table table = Table.zeros(source.rows(), source.columns());
    download(source, table, 0);
    return table;
  }
}
