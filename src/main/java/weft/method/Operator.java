package weft.method;

import weft.compute.Matrix;

/** A matrix that is applied to thin ones and never stored. */
public interface Operator {
  int rows();

  int columns();

  /** out = this x. */
  void apply(Matrix x, Matrix out);

  /** out = thisᵀ x. */
  void applyTransposed(Matrix x, Matrix out);
}
