package weft.method.encoder;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Clock;
import weft.core.Csr;
import weft.method.Parameter;

/** A table that Adam trains, and whose squares, times half a penalty, are part of the loss. */
record Decaying(Backend ops, Parameter table, Sparse penalty, float rate) {
  static Decaying of(Backend ops, Matrix values, double penalty, Schedule schedule) {
    return new Decaying(
        ops,
        Parameter.of(ops, values),
        ops.sparse(Csr.diagonal(values.rows(), _ -> penalty)),
        schedule.rate(values.columns()));
  }

  Matrix gradient() {
    return table.gradient();
  }

  /** Adds the penalty's part to the gradient, and takes a step. */
  void update(Clock clock) {
    ops.multiply(penalty, table.values(), 1, gradient(), gradient());
    table.update(ops, rate, clock);
  }
}
