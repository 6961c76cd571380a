package weft.method;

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

  public Operator transposed() {
    return new Operator(columns, rows, backward, forward);
  }
}
