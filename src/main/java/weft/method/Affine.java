package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Table;

/**
 * Some functions x·w + b of a matrix's rows.
 *
 * @param weights a row for each function: w, and then b
 */
public record Affine(Table weights) {
  private static final int BLOCK_ROWS = 1 << 13;

  /** Each row's {@code k} highest functions, with their values. */
  public Nearest best(LinearAlgebra ops, Matrix x, int k) {
    int kept = Math.min(k, weights.rows());
    int places = Math.multiplyExact(x.rows(), kept);
    Nearest best = new Nearest(kept, new int[places], new float[places]);
    try (Scope _ = ops.scope()) {
      Matrix model = ops.upload(weights);
      Matrix room = withOnes(ops, Math.min(BLOCK_ROWS, x.rows()));
      for (int first = 0; first < x.rows(); first += BLOCK_ROWS) {
        Matrix block = room.slice(0, Math.min(BLOCK_ROWS, x.rows() - first));
        ops.copyColumns(x.slice(first, block.rows()), 0, block, 0, x.columns());
        Nearest part = ops.topK(block, model, kept);
        System.arraycopy(part.rows(), 0, best.rows(), first * kept, part.rows().length);
        System.arraycopy(part.scores(), 0, best.scores(), first * kept, part.rows().length);
      }
    }
    return best;
  }

  /** The value of every function, row after row. */
  public float[] values(LinearAlgebra ops, Matrix x) {
    try (Scope _ = ops.scope()) {
      Matrix rows = withOnes(ops, x.rows());
      ops.copyColumns(x, 0, rows, 0, x.columns());
      Matrix scores = ops.zeros(x.rows(), weights.rows());
      ops.multiplyByTranspose(rows, ops.upload(weights), 0, scores);
      return ops.download(scores).toArray();
    }
  }

  /** Room for some rows, each followed by the 1 that the constant multiplies. */
  private Matrix withOnes(LinearAlgebra ops, int rows) {
    Matrix room = ops.zeros(rows, weights.columns());
    ops.copyColumns(ops.upload(Table.of(rows, 1, (_, _) -> 1)), 0, room, room.columns() - 1, 1);
    return room;
  }
}
