package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;

/**
 * A sparse matrix less its column means, without losing its sparsity. An empty row stays zero: as
 * minus the mean, all empty rows would look alike.
 */
public final class CentredRows implements Operator {
  private final LinearAlgebra ops;
  private final Side forward;
  private final Side backward;

  /** The operator is {@code entries + down across}, where the last two are a column and a row. */
  private record Side(Sparse entries, Sparse down, Sparse across) {}

  public CentredRows(LinearAlgebra ops, Csr rows) {
    this.ops = ops;
    Csr columns = rows.transpose();
    int filled = Math.max(1, rows.filledRows());
    Csr minusMeans = Csr.row(rows.columns(), column -> -columns.rowSum(column) / filled);
    Csr isFilled = Csr.row(rows.rows(), row -> Math.min(1, rows.length(row)));
    forward = new Side(ops.sparse(rows), ops.sparse(isFilled.transpose()), ops.sparse(minusMeans));
    backward =
        new Side(ops.sparse(columns), ops.sparse(minusMeans.transpose()), ops.sparse(isFilled));
  }

  @Override
  public int rows() {
    return forward.entries.rows();
  }

  @Override
  public int columns() {
    return forward.entries.columns();
  }

  @Override
  public void apply(Matrix x, Matrix out) {
    apply(forward, x, out);
  }

  @Override
  public void applyTransposed(Matrix x, Matrix out) {
    apply(backward, x, out);
  }

  private void apply(Side side, Matrix x, Matrix out) {
    try (Scope _ = ops.scope()) {
      Matrix shift = ops.zeros(1, x.columns());
      ops.multiply(side.across, x, shift);
      ops.multiply(side.entries, x, out);
      ops.multiply(side.down, shift, 1, out, out);
    }
  }
}
