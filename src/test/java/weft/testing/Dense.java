package weft.testing;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Table;

/** Matrices as plain doubles, for the definitions that results are compared with. */
public final class Dense {
  private Dense() {}

  /** Each value is also a float, so that uploading loses nothing. */
  public static double[][] random(int rows, int columns, double radius, Random random) {
    return of(Table.of(rows, columns, (_, _) -> random.nextDouble(-radius, radius)));
  }

  public static double[][] of(Table table) {
    double[][] values = new double[table.rows()][table.columns()];
    for (int r = 0; r < table.rows(); r++) {
      for (int c = 0; c < table.columns(); c++) {
        values[r][c] = table.get(r, c);
      }
    }
    return values;
  }

  public static double[][] of(Csr matrix) {
    double[][] values = new double[matrix.rows()][matrix.columns()];
    for (int r = 0; r < matrix.rows(); r++) {
      for (int entry = matrix.start(r); entry < matrix.end(r); entry++) {
        values[r][matrix.indices()[entry]] += matrix.values()[entry];
      }
    }
    return values;
  }

  public static Csr sparse(double[][] values) {
    int columns = values[0].length;
    int[] offsets = IntStream.rangeClosed(0, values.length).map(r -> r * columns).toArray();
    int[] indices = IntStream.range(0, values.length * columns).map(i -> i % columns).toArray();
    Csr full =
        new Csr(columns, offsets, indices, new float[indices.length])
            .map((r, c, _) -> values[r][c]);
    return full.filter((_, entry) -> full.values()[entry] != 0);
  }

  public static Matrix upload(LinearAlgebra ops, double[][] values) {
    return ops.upload(Table.of(values.length, values[0].length, (r, c) -> values[r][c]));
  }

  public static double[][] download(LinearAlgebra ops, Matrix matrix) {
    return of(ops.download(matrix));
  }

  public static double dot(double[] a, double[] b) {
    double sum = 0;
    for (int i = 0; i < a.length; i++) {
      sum += a[i] * b[i];
    }
    return sum;
  }

  /** The dot products of all pairs of rows, which no rotation of the columns changes. */
  public static double[][] scores(double[][] rows) {
    return Arrays.stream(rows)
        .map(u -> Arrays.stream(rows).mapToDouble(v -> dot(u, v)).toArray())
        .toArray(double[][]::new);
  }

  public static double[][] unitRows(double[][] rows) {
    return Arrays.stream(rows)
        .map(row -> MatrixUtils.createRealVector(row).unitVector().toArray())
        .toArray(double[][]::new);
  }

  public static double relativeError(double[][] actual, double[][] expected) {
    RealMatrix wanted = MatrixUtils.createRealMatrix(expected);
    return wanted.subtract(MatrixUtils.createRealMatrix(actual)).getFrobeniusNorm()
        / wanted.getFrobeniusNorm();
  }

  /** The gradient of {@code loss}, which reads {@code at}, by central differences. */
  public static double[][] slopes(double[][] at, DoubleSupplier loss) {
    double nudge = 1e-5;
    double[][] slopes = new double[at.length][at[0].length];
    for (int r = 0; r < at.length; r++) {
      for (int c = 0; c < at[r].length; c++) {
        double value = at[r][c];
        at[r][c] = value + nudge;
        double above = loss.getAsDouble();
        at[r][c] = value - nudge;
        slopes[r][c] = (above - loss.getAsDouble()) / (2 * nudge);
        at[r][c] = value;
      }
    }
    return slopes;
  }
}
