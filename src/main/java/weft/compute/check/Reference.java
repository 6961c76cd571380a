package weft.compute.check;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/** Linear algebra as plain double-precision loops. Nothing here is meant to be fast. */
final class Reference {
  private Reference() {}

  static double[][] table(int rows, int columns, Table.Values values) {
    double[][] table = new double[rows][columns];
    for (int row = 0; row < rows; row++) {
      for (int column = 0; column < columns; column++) {
        table[row][column] = values.at(row, column);
      }
    }
    return table;
  }

  static double[][] row(float[] values) {
    return table(1, values.length, (_, column) -> values[column]);
  }

  static double[][] uniform(int rows, int columns, float radius, Seed seed) {
    return table(rows, columns, (r, c) -> radius * (2 * seed.uniform((long) r * columns + c) - 1));
  }

  static double[][] map(double[][] x, DoubleUnaryOperator function) {
    return table(x.length, x[0].length, (r, c) -> function.applyAsDouble(x[r][c]));
  }

  /** x + scale y, where y may be a single row. */
  static double[][] add(double[][] x, double scale, double[][] y) {
    return table(x.length, x[0].length, (r, c) -> x[r][c] + scale * y[r % y.length][c]);
  }

  static double[][] transpose(double[][] x) {
    return table(x[0].length, x.length, (r, c) -> x[c][r]);
  }

  static double[][] multiply(double[][] a, double[][] b) {
    double[][] product = new double[a.length][b[0].length];
    for (int row = 0; row < a.length; row++) {
      for (int term = 0; term < b.length; term++) {
        addTo(product[row], a[row][term], b[term]);
      }
    }
    return product;
  }

  static double[][] multiply(Csr a, double[][] x) {
    double[][] product = new double[a.rows()][x[0].length];
    for (int row = 0; row < a.rows(); row++) {
      for (int entry = a.start(row); entry < a.end(row); entry++) {
        addTo(product[row], a.values()[entry], x[a.indices()[entry]]);
      }
    }
    return product;
  }

  static double[][] pairDots(double[][] x, int[] left, int[] right) {
    return table(1, left.length, (_, pair) -> dot(x[left[pair]], x[right[pair]]));
  }

  /** Every query's dot product with every base row, or minus infinity where it is excluded. */
  static double[][] scores(double[][] queries, double[][] base, Csr excluded) {
    return table(
        queries.length,
        base.length,
        (query, row) ->
            excluded.find(query, row) < 0
                ? dot(queries[query], base[row])
                : Double.NEGATIVE_INFINITY);
  }

  static double[][] countAbove(double[][] scores, float[] bars) {
    return table(
        1,
        bars.length,
        (_, row) -> (double) Arrays.stream(scores[row]).filter(score -> score > bars[row]).count());
  }

  /** Each row's k best columns, and then their scores. */
  static double[][] topK(double[][] scores, int k) {
    double[][] best = new double[scores.length][2 * k];
    for (int row = 0; row < scores.length; row++) {
      double[] left = scores[row].clone();
      for (int place = 0; place < k; place++) {
        int largest = 0;
        for (int column = 1; column < left.length; column++) {
          largest = left[column] > left[largest] ? column : largest;
        }
        best[row][place] = largest;
        best[row][k + place] = left[largest];
        left[largest] = Double.NEGATIVE_INFINITY;
      }
    }
    return best;
  }

  static void addTo(double[] sum, double weight, double[] x) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += weight * x[i];
    }
  }

  static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }

  static double dot(double[][] x, double[][] y) {
    double sum = 0;
    for (int row = 0; row < x.length; row++) {
      sum += dot(x[row], y[row]);
    }
    return sum;
  }

  /** ‖actual − expected‖ / ‖expected‖, and NaN if a value is. */
  static double relativeError(double[][] actual, double[][] expected) {
    double[][] difference = add(actual, -1, expected);
    return Math.sqrt(dot(difference, difference) / Math.max(dot(expected, expected), 1e-30));
  }
}
