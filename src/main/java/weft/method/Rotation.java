package weft.method;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.SingularValueDecomposition;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;

/** An orthogonal matrix that turns one space onto another. It keeps every dot product. */
public record Rotation(Table matrix) {
  /** Tables pass through the device in blocks, so they need not fit on it. */
  private static final int ROWS_AT_ONCE = 1 << 14;

  /**
   * Where some rows should end up.
   *
   * @param partners for each row that is turned, a row of {@code vectors}, or -1
   */
  public record Target(Table vectors, int[] partners, double weight) {}

  /**
   * Orthogonal Procrustes: the R that minimises Σ w ‖x R − y‖² is U Vᵀ, where Σ w xᵀ y = U S Vᵀ.
   */
  public static Rotation fit(LinearAlgebra ops, Table from, Target... targets) {
    int dim = from.columns();
    RealMatrix sums = new Array2DRowRealMatrix(dim, dim);
    for (Target target : targets) {
      int[] paired =
          IntStream.range(0, from.rows()).filter(row -> target.partners[row] >= 0).toArray();
      for (int first = 0; first < paired.length; first += ROWS_AT_ONCE) {
        int[] rows =
            Arrays.copyOfRange(paired, first, Math.min(paired.length, first + ROWS_AT_ONCE));
        int[] facing = Arrays.stream(rows).map(row -> target.partners[row]).toArray();
        try (Scope _ = ops.scope()) {
          Table product =
              Finite.product(
                  Statistics.product(
                      ops,
                      ops.upload(from.select(rows)),
                      ops.upload(target.vectors.select(facing))));
          for (int i = 0; i < dim; i++) {
            for (int j = 0; j < dim; j++) {
              sums.addToEntry(i, j, target.weight * product.get(i, j));
            }
          }
        }
      }
    }
    var svd = new SingularValueDecomposition(sums);
    RealMatrix rotation = svd.getU().multiply(svd.getVT());
    return new Rotation(Table.of(dim, dim, rotation::getEntry));
  }

  public Table apply(LinearAlgebra ops, Table rows) {
    Table turned = Table.zeros(rows.rows(), rows.columns());
    for (int first = 0; first < rows.rows(); first += ROWS_AT_ONCE) {
      try (Scope _ = ops.scope()) {
        Matrix block = ops.upload(block(rows, first));
        Matrix product = ops.zerosLike(block);
        ops.multiply(block, ops.upload(matrix), 0, product);
        ops.download(product, block(turned, first), 0);
      }
    }
    return turned;
  }

  /** Over the rows that have a partner, where neither is all zeros. */
  public static double meanCosine(Table rows, Table others, int[] partners) {
    return IntStream.range(0, rows.rows())
        .filter(row -> partners[row] >= 0)
        .mapToDouble(row -> cosine(rows, row, others, partners[row]))
        .filter(Double::isFinite)
        .average()
        .orElse(0);
  }

  private static double cosine(Table rows, int row, Table others, int other) {
    double dot = 0;
    double square = 0;
    double otherSquare = 0;
    for (int column = 0; column < rows.columns(); column++) {
      double x = rows.get(row, column);
      double y = others.get(other, column);
      dot += x * y;
      square += x * x;
      otherSquare += y * y;
    }
    return dot / Math.sqrt(square * otherSquare);
  }

  private static Table block(Table table, int first) {
    int count = Math.min(ROWS_AT_ONCE, table.rows() - first);
    long bytes = (long) table.columns() * Float.BYTES;
    return new Table(count, table.columns(), table.data().asSlice(first * bytes, count * bytes));
  }
}
