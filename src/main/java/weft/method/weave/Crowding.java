package weft.method.weave;

import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Statistics;

/**
 * How crowded each direction is. Where many nodes look alike, likeness says less about a link, so
 * their vectors are made shorter.
 *
 * @param form t form tᵀ is a unit row's sum of squared cosines with all nodes, over the mean of
 *     that
 */
record Crowding(Table form) {
  private static final double POWER = -0.3;

  /** Keeps a lone node's vector from growing past 1.5. */
  private static final double LEAST = 0.25;

  /** The rows have unit length or are zero. */
  static Crowding among(LinearAlgebra ops, Matrix rows) {
    Table gram = Statistics.gram(ops, rows);
    double count = 0;
    double total = 0;
    for (int i = 0; i < gram.rows(); i++) {
      count += gram.get(i, i);
      for (int j = 0; j < gram.columns(); j++) {
        total += (double) gram.get(i, j) * gram.get(i, j);
      }
    }
    double scale = total == 0 ? 0 : count / total;
    return new Crowding(Table.of(gram.rows(), gram.columns(), (i, j) -> scale * gram.get(i, j)));
  }

  /**
   * Reads unit rows from the upper half of {@code halves}, and returns its lower half with them
   * scaled.
   */
  Matrix scale(LinearAlgebra ops, Matrix halves, double length) {
    Matrix rows = halves.block(0, 2);
    Matrix out = halves.block(1, 2);
    int count = rows.rows();
    try (Scope _ = ops.scope()) {
      ops.multiply(rows, ops.upload(form), 0, out);
      float[] crowds =
          ops.pairDots(
              halves,
              IntStream.range(0, count).toArray(),
              IntStream.range(count, 2 * count).toArray());
      Csr lengths =
          Csr.diagonal(count, row -> length * StrictMath.pow(Math.max(crowds[row], LEAST), POWER));
      ops.multiply(ops.sparse(lengths), rows, out);
    }
    return out;
  }
}
