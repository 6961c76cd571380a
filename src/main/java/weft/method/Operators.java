package weft.method;

import java.util.function.IntToDoubleFunction;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Table;

/** Stored matrices as {@link Operator}s. */
public final class Operators {
  private Operators() {}

  /** Keeps the matrix on the device in the current scope. */
  public static Operator of(LinearAlgebra ops, Csr entries) {
    Sparse forward = ops.sparse(entries);
    Sparse backward = ops.sparse(entries.transpose());
    return new Operator(
        entries.rows(),
        entries.columns(),
        (x, out) -> ops.multiply(forward, x, out),
        (x, out) -> ops.multiply(backward, x, out));
  }

  public static Operator of(LinearAlgebra ops, Matrix values) {
    return new Operator(
        values.rows(),
        values.columns(),
        (x, out) -> ops.multiply(values, x, 0, out),
        (x, out) -> ops.transposeMultiply(values, x, out));
  }

  /**
   * Some rows less their column means, without losing their sparsity. An empty row stays zero: as
   * minus the mean, all empty rows would look alike.
   *
   * @param filled one row, with a 1 for each row that is not empty
   * @param means one row
   */
  public static Operator centred(LinearAlgebra ops, Operator rows, Csr filled, Csr means) {
    Csr minusMeans = means.map((_, _, mean) -> -mean);
    return new Operator(
        rows.rows(),
        rows.columns(),
        plusRankOne(ops, rows.forward(), filled, minusMeans),
        plusRankOne(ops, rows.backward(), minusMeans, filled));
  }

  public static Operator centred(LinearAlgebra ops, Csr rows) {
    int filled = Math.max(1, rows.filledRows());
    double[] sums = rows.columnSums();
    return centred(
        ops,
        of(ops, rows),
        Csr.row(rows.rows(), row -> Math.min(1, rows.length(row))),
        Csr.row(sums.length, column -> sums[column] / filled));
  }

  /** [left, right]. */
  public static Operator sideBySide(LinearAlgebra ops, Operator left, Operator right) {
    int split = left.columns();
    return new Operator(
        left.rows(),
        Math.addExact(split, right.columns()),
        (x, out) -> {
          left.forward().apply(x.slice(0, split), out);
          try (Scope _ = ops.scope()) {
            add(ops, 1, right.times(ops, x.slice(split, right.columns())), 1, out);
          }
        },
        (x, out) -> {
          left.backward().apply(x, out.slice(0, split));
          right.backward().apply(x, out.slice(split, right.columns()));
        });
  }

  /** out = alpha x + beta out. */
  public static void add(LinearAlgebra ops, float alpha, Matrix x, float beta, Matrix out) {
    try (Scope _ = ops.scope()) {
      ops.multiply(ops.sparse(Csr.diagonal(x.rows(), _ -> alpha)), x, beta, out, out);
    }
  }

  /** Some rows of {@code x}, as a new matrix. */
  public static Matrix gather(LinearAlgebra ops, Matrix x, int[] rows) {
    Matrix picked = ops.zeros(rows.length, x.columns());
    ops.multiply(ops.sparse(Csr.selection(rows, x.rows())), x, picked);
    return picked;
  }

  /** out = x with each column multiplied by its scale. */
  public static void scaleColumns(
      LinearAlgebra ops, Matrix x, IntToDoubleFunction scales, Matrix out) {
    Table diagonal =
        Table.of(x.columns(), x.columns(), (r, c) -> r == c ? scales.applyAsDouble(c) : 0);
    try (Scope _ = ops.scope()) {
      ops.multiply(x, ops.upload(diagonal), 0, out);
    }
  }

  /** The product with {@code base + downᵀ across}. */
  private static Operator.Product plusRankOne(
      LinearAlgebra ops, Operator.Product base, Csr down, Csr across) {
    Sparse column = ops.sparse(down.transpose());
    Sparse row = ops.sparse(across);
    return (x, out) -> {
      try (Scope _ = ops.scope()) {
        Matrix shift = ops.zeros(1, x.columns());
        ops.multiply(row, x, shift);
        base.apply(x, out);
        ops.multiply(column, shift, 1, out, out);
      }
    };
  }
}
