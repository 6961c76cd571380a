package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;

/**
 * A matrix that is applied to thin ones, and need not be stored.
 *
 * @param forward out = this x
 * @param backward out = thisᵀ x
 */
public record Operator(int rows, int columns, Product forward, Product backward) {
  @FunctionalInterface
  public interface Product {
    void apply(Matrix x, Matrix out);
  }

  /** The largest rank up to {@code wanted} that this shape allows. */
  public int mostRank(int wanted) {
    return Math.min(wanted, Math.min(rows, columns));
  }

  /** This times {@code x}, as a new matrix. */
  public Matrix times(LinearAlgebra ops, Matrix x) {
    Matrix out = ops.zeros(rows, x.columns());
    forward.apply(x, out);
    return out;
  }

  public Operator transposed() {
    return new Operator(columns, rows, backward, forward);
  }
}
