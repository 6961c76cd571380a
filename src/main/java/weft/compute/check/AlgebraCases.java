package weft.compute.check;

import static weft.compute.check.Reference.add;
import static weft.compute.check.Reference.multiply;
import static weft.compute.check.Reference.transpose;

import java.util.Arrays;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/** The cases of {@link weft.compute.LinearAlgebra}. */
final class AlgebraCases {
  private static final float BETA = 0.5f;
  private static final int NEAREST = 10;
  private static final int MOST_QUERIES = 2000;

  private AlgebraCases() {}

  static void fillUniform(Trial t) {
    Operand out = t.random(t.rows, t.columns);
    Seed seed = t.nextSeed();
    t.run(0, t.cells(), () -> t.backend.fillUniform(out.matrix, 3, seed));
    t.expect(out, () -> Reference.uniform(t.rows, t.columns, 3, seed));
  }

  /** From the host, across the device and back into the middle of a wider table. */
  static void copies(Trial t) {
    Seed seed = t.nextSeed();
    Table source = Table.of(t.rows, t.columns, (r, c) -> seed.uniform((long) r * t.columns + c));
    Table wider = Table.zeros(t.rows, t.columns + 3);
    Operand first = t.random(t.rows, t.columns);
    Operand second = t.random(t.rows, t.columns);
    t.runUnreplayed(
        0,
        4 * t.cells(),
        () -> {
          t.backend.upload(source, first.matrix);
          t.backend.copy(first.matrix, second.matrix);
          t.backend.download(second.matrix, wider, 2);
        });
    t.expect(second, () -> Reference.table(t.rows, t.columns, source::get));
    t.expect(
        () -> Reference.table(t.rows, t.columns + 3, wider::get),
        () ->
            Reference.table(
                t.rows,
                t.columns + 3,
                (r, c) -> c >= 2 && c < t.columns + 2 ? source.get(r, c - 2) : 0));
  }

  static void copyColumns(Trial t) {
    Operand source = t.random(t.rows, t.columns + 2);
    Operand target = t.random(t.rows, t.columns + 5);
    t.run(
        0,
        2 * t.cells(),
        () -> t.backend.copyColumns(source.matrix, 1, target.matrix, 3, t.columns));
    t.expect(
        target,
        () ->
            Reference.table(
                t.rows,
                t.columns + 5,
                (r, c) ->
                    c >= 3 && c < 3 + t.columns
                        ? source.values()[r][c - 2]
                        : target.values()[r][c]));
  }

  static void sparseProduct(Trial t) {
    Csr entries = Patterns.texts(t.rows, t.rows + 1, t.nextSeed());
    Sparse a = t.backend.sparse(entries);
    Operand x = t.random(t.rows + 1, t.columns);
    Operand addend = t.random(t.rows, t.columns);
    Operand out = t.random(t.rows, t.columns);
    double gathered = (double) entries.entries() * t.columns;
    t.run(
        2 * gathered,
        gathered + 2 * t.cells(),
        () -> t.backend.multiply(a, x.matrix, BETA, addend.matrix, out.matrix));
    t.expect(out, () -> add(multiply(entries, x.values()), BETA, addend.values()));
  }

  static void denseProduct(Trial t) {
    int depth = t.innerSize();
    Operand a = t.random(t.rows, depth);
    Operand b = t.random(depth, t.columns);
    Operand out = t.random(t.rows, t.columns);
    t.run(
        2 * t.cells() * depth,
        2 * t.cells(),
        () -> t.backend.multiply(a.matrix, b.matrix, 0, out.matrix));
    t.expect(out, () -> multiply(a.values(), b.values()));
  }

  static void productByTranspose(Trial t) {
    int depth = t.innerSize();
    Operand a = t.random(t.rows, depth);
    Operand b = t.random(t.columns, depth);
    Operand out = t.random(t.rows, t.columns);
    t.run(
        2 * t.cells() * depth,
        3 * t.cells(),
        () -> t.backend.multiplyByTranspose(a.matrix, b.matrix, BETA, out.matrix));
    Supplier<double[][]> afterAllRuns =
        () -> {
          double[][] product = multiply(a.values(), transpose(b.values()));
          double[][] sum = out.values();
          for (int run = 0; run < Trial.RUNS; run++) {
            sum = add(product, BETA, sum);
          }
          return sum;
        };
    t.expect(out, afterAllRuns);
  }

  static void transposeProduct(Trial t) {
    int height = t.innerSize();
    Operand a = t.random(t.rows, height);
    Operand b = t.random(t.rows, t.columns);
    Operand out = t.random(height, t.columns);
    t.run(
        2 * t.cells() * height,
        2 * t.cells(),
        () -> t.backend.transposeMultiply(a.matrix, b.matrix, out.matrix));
    t.expect(out, () -> multiply(transpose(a.values()), b.values()));
  }

  static void normalizeRows(Trial t) {
    Operand x = t.random(t.rows, t.columns);
    t.backend.upload(Table.zeros(1, t.columns), x.matrix.slice(1, 1));
    t.run(3 * t.cells(), 2 * t.cells(), () -> t.backend.normalizeRows(x.matrix, 2));
    t.expect(
        x,
        () -> {
          double[][] rows = x.values();
          double[] lengths =
              Arrays.stream(rows).mapToDouble(r -> Math.sqrt(Reference.dot(r, r))).toArray();
          return Reference.table(
              t.rows, t.columns, (r, c) -> r == 1 ? 0 : 2 * rows[r][c] / lengths[r]);
        });
  }

  /** Logarithms make the operands non-negative, with zeros among the values and numerators. */
  static void multiplyByRatio(Trial t) {
    Operand start = t.random(t.rows, t.columns, 30);
    Operand above = t.random(t.rows, t.columns, 30);
    Operand x = t.random(t.rows, t.columns);
    t.backend.positiveLog(start.matrix);
    t.backend.positiveLog(above.matrix);
    Table below = Table.of(t.rows, t.columns, (r, c) -> 0.5 + (r + 3 * c) % 7);
    Matrix denominator = t.backend.upload(below);
    t.run(
        2 * t.cells(),
        6 * t.cells(),
        () -> {
          t.backend.copy(start.matrix, x.matrix);
          t.backend.multiplyByRatio(x.matrix, above.matrix, denominator);
        });
    t.expect(
        x,
        () -> {
          double[][] values = t.download(start.matrix);
          double[][] numerators = t.download(above.matrix);
          return Reference.table(
              t.rows, t.columns, (r, c) -> values[r][c] * numerators[r][c] / below.get(r, c));
        });
  }

  static void positiveLog(Trial t) {
    Operand start = t.random(t.rows, t.columns, 30);
    Operand x = t.random(t.rows, t.columns);
    t.run(
        t.cells(),
        4 * t.cells(),
        () -> {
          t.backend.copy(start.matrix, x.matrix);
          t.backend.positiveLog(x.matrix);
        });
    t.expect(x, () -> Reference.map(start.values(), value -> Math.log(Math.max(value, 1))));
  }

  static void pairDots(Trial t) {
    Operand x = t.random(t.rows, t.columns);
    int[] left = t.nextSeed().permutation(t.rows);
    int[] right = t.nextSeed().permutation(t.rows);
    t.runUnreplayed(2 * t.cells(), 2 * t.cells(), () -> t.backend.pairDots(x.matrix, left, right));
    t.expect(
        () -> Reference.row(t.backend.pairDots(x.matrix, left, right)),
        () -> Reference.pairDots(x.values(), left, right));
  }

  /** Small whole numbers give exact scores with many ties, so the rows must match exactly. */
  static void topK(Trial t) {
    Table queries = smallIntegers(Math.min(t.rows, MOST_QUERIES), t.columns, t.nextSeed());
    Table base = smallIntegers(t.rows + 1, t.columns, t.nextSeed());
    Matrix a = t.backend.upload(queries);
    Matrix b = t.backend.upload(base);
    Csr excluded = excluded(queries.rows(), base.rows(), t.nextSeed());
    Nearest[] best = new Nearest[1];
    t.runUnreplayed(
        2 * t.cells() * queries.rows(),
        t.cells(),
        () -> best[0] = t.backend.topK(a, b, NEAREST, excluded));
    int k = Math.min(NEAREST, base.rows());
    t.expect(
        () ->
            Reference.table(
                queries.rows(),
                2 * k,
                (q, c) -> c < k ? best[0].rows()[q * k + c] : best[0].scores()[q * k + c - k]),
        () -> Reference.topK(Reference.scores(t.download(a), t.download(b), excluded), k));
  }

  static void countAbove(Trial t) {
    Table queries = smallIntegers(Math.min(t.rows, MOST_QUERIES), t.columns, t.nextSeed());
    Matrix a = t.backend.upload(queries);
    Matrix b = t.backend.upload(smallIntegers(t.rows + 1, t.columns, t.nextSeed()));
    float[] bars = smallIntegers(queries.rows(), 1, t.nextSeed()).toArray();
    Csr excluded = excluded(a.rows(), b.rows(), t.nextSeed());
    int[][] counts = new int[1][];
    t.runUnreplayed(
        2 * t.cells() * a.rows(),
        t.cells(),
        () -> counts[0] = t.backend.countAbove(a, b, bars, excluded));
    t.expect(
        () -> Reference.table(1, bars.length, (_, query) -> counts[0][query]),
        () -> Reference.countAbove(Reference.scores(t.download(a), t.download(b), excluded), bars));
  }

  /** The first query passes over all the rows that it can spare, and the others over a few. */
  private static Csr excluded(int queries, int rows, Seed seed) {
    int spare = Math.max(0, rows - NEAREST);
    Csr edges =
        Patterns.edges(Math.max(2, rows), seed).select(IntStream.range(0, queries).toArray());
    return edges.filter((_, entry) -> edges.indices()[entry] < spare);
  }

  private static Table smallIntegers(int rows, int columns, Seed seed) {
    return Table.of(rows, columns, (r, c) -> seed.below((long) r * columns + c, 5) - 2);
  }
}
