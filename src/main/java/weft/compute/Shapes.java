package weft.compute;

import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.Tables;
import weft.core.Csr;
import weft.core.Table;

/** The operations' preconditions. Kernels check no bounds, so each back end calls these first. */
public final class Shapes {
  private Shapes() {}

  public static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }

  public static void is(Matrix matrix, int rows, int columns) {
    if (matrix.rows() != rows || matrix.columns() != columns) {
      throw new IllegalArgumentException(
          "expected %d x %d, not %d x %d"
              .formatted(rows, columns, matrix.rows(), matrix.columns()));
    }
  }

  public static void same(Matrix first, Matrix... others) {
    for (Matrix other : others) {
      is(other, first.rows(), first.columns());
    }
  }

  /** Matrices with a row per node that fits in registers. */
  public static void nodeRows(int nodes, Matrix first, Matrix... others) {
    require(first.columns() <= TrainingOps.MOST_COLUMNS, "too many columns");
    is(first, nodes, first.columns());
    same(first, others);
  }

  public static void sparseProduct(Sparse a, Matrix x, Matrix addend, Matrix out) {
    is(x, a.columns(), out.columns());
    is(out, a.rows(), x.columns());
    is(addend, addend.rows() == 1 ? 1 : out.rows(), out.columns());
  }

  public static void product(Matrix a, Matrix b, boolean transposeB, Matrix out) {
    is(out, a.rows(), transposeB ? b.rows() : b.columns());
    require(a.columns() == (transposeB ? b.columns() : b.rows()), "inner dimensions differ");
  }

  public static void transposeProduct(Matrix a, Matrix b, Matrix out) {
    is(b, a.rows(), b.columns());
    is(out, a.columns(), b.columns());
  }

  /** Returns the width of the window. */
  public static int convolution(Matrix pooled, Matrix kernel, Matrix bias, Matrix out) {
    int window = Math.max(1, kernel.rows() / pooled.columns());
    is(pooled, window * out.rows(), pooled.columns());
    is(kernel, window * pooled.columns(), out.columns());
    is(bias, 1, out.columns());
    return window;
  }

  /** Returns the rows in each block of the sums. */
  public static int logisticSums(Matrix scores, Matrix bias, Matrix sums) {
    int parts = RegressionOps.summedParts(scores.rows());
    is(bias, 1, scores.columns());
    is(sums, 2 * parts, scores.columns());
    return parts;
  }

  public static void pooledWindows(Csr texts, int window, int columns, Matrix tables, Matrix out) {
    is(tables, window * texts.columns(), columns);
    is(out, texts.rows(), columns);
  }

  public static void skipGram(Plan plan, Tables read, Tables written) {
    is(read.inputs(), plan.sampler().rows(), read.inputs().columns());
    same(read.inputs(), read.targets(), written.inputs(), written.targets());
  }

  public static void columns(Matrix matrix, int rows, int first, int count) {
    is(matrix, rows, matrix.columns());
    require(first >= 0 && count >= 0 && first + count <= matrix.columns(), "no such columns");
  }

  public static void transfer(Matrix matrix, Table table, int firstColumn) {
    require(
        table.rows() == matrix.rows()
            && firstColumn >= 0
            && firstColumn + matrix.columns() <= table.columns(),
        "the table does not hold the matrix");
  }

  public static void indices(int[] indices, int count, int bound) {
    for (int i = 0; i < count; i++) {
      require(indices[i] >= 0 && indices[i] < bound, "an index is out of range");
    }
  }

  public static void sparse(Csr entries) {
    indices(entries.indices(), entries.entries(), entries.columns());
  }

  public static void search(Matrix queries, Matrix base, Csr excluded) {
    is(base, excluded.columns(), queries.columns());
    is(queries, excluded.rows(), base.columns());
    sparse(excluded);
    int[] rows = excluded.indices();
    for (int query = 0; query < excluded.rows(); query++) {
      for (int entry = excluded.start(query) + 1; entry < excluded.end(query); entry++) {
        require(rows[entry - 1] < rows[entry], "the excluded rows must rise");
      }
    }
  }

  public static void count(Matrix queries, Matrix base, float[] bars, Csr excluded) {
    search(queries, base, excluded);
    require(bars.length == queries.rows(), "each query needs a bar");
  }

  public static void pairs(Matrix matrix, int[] left, int[] right) {
    require(left.length == right.length, "the pairs' sides differ in length");
    indices(left, left.length, matrix.rows());
    indices(right, right.length, matrix.rows());
  }
}
