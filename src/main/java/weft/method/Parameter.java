package weft.method;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.TrainingOps.Clock;

/** A table that Adam trains, with its gradient and moments. */
public record Parameter(Matrix values, Matrix gradient, Matrix mean, Matrix square) {
  public static Parameter of(Backend ops, Matrix values) {
    return new Parameter(
        values, ops.zerosLike(values), ops.zerosLike(values), ops.zerosLike(values));
  }

  public void update(Backend ops, float rate, Clock clock) {
    ops.adam(values, gradient, mean, square, rate, clock);
  }
}
