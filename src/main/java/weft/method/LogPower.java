package weft.method;

import java.util.Arrays;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Table;

/**
 * Some columns of max(0, ln(Pᵏ_ij scale_j)). The logarithm rules out a product of sparse factors,
 * so each use makes the columns anew, a block at a time.
 */
final class LogPower {
  static final int BLOCK = 128;

  private final LinearAlgebra ops;
  private final Sparse p;
  private final int k;

  /** Row j is column j of P, times its scale. */
  private final Csr firstSteps;

  /** Keeps P on the device in the current scope. */
  LogPower(LinearAlgebra ops, Csr p, int k, double[] scales) {
    this.ops = ops;
    this.p = ops.sparse(p);
    this.k = k;
    firstSteps = p.map((_, j, chance) -> chance * scales[j]).transpose();
  }

  Operator columns(int[] chosen) {
    return new Operator(
        p.rows(),
        chosen.length,
        (x, out) ->
            forBlocks(
                chosen,
                (block, first) ->
                    ops.multiply(block, x.slice(first, block.columns()), first == 0 ? 0 : 1, out)),
        (x, out) ->
            forBlocks(
                chosen,
                (block, first) ->
                    ops.transposeMultiply(block, x, out.slice(first, block.columns()))));
  }

  /** The number of rows that are not zero in these columns. */
  long filledRows(int[] chosen) {
    try (Scope _ = ops.scope()) {
      Matrix ones = ops.upload(Table.of(chosen.length, 1, (_, _) -> 1));
      Table sums = ops.download(columns(chosen).times(ops, ones));
      return IntStream.range(0, p.rows()).filter(row -> sums.get(row, 0) > 0).count();
    }
  }

  private void forBlocks(int[] chosen, ObjIntConsumer<Matrix> use) {
    for (int first = 0; first < chosen.length; ) {
      int width = Math.min(BLOCK, chosen.length - first);
      try (Scope _ = ops.scope()) {
        Matrix identity = ops.upload(Table.of(width, width, (i, j) -> i == j ? 1 : 0));
        Matrix[] powers = {ops.zeros(p.rows(), width), ops.zeros(p.rows(), width)};
        for (; first + width <= chosen.length; first += width) {
          try (Scope _ = ops.scope()) {
            Csr rows = firstSteps.select(Arrays.copyOfRange(chosen, first, first + width));
            ops.multiply(ops.sparse(rows.transpose()), identity, powers[1]);
          }
          for (int power = 2; power <= k; power++) {
            ops.multiply(p, powers[(power - 1) % 2], powers[power % 2]);
          }
          ops.positiveLog(powers[k % 2]);
          use.accept(powers[k % 2], first);
        }
      }
    }
  }
}
