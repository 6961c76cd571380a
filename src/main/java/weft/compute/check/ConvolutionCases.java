package weft.compute.check;

import java.util.Arrays;
import java.util.function.Supplier;
import weft.compute.ConvolutionOps.PooledWindows;
import weft.compute.ConvolutionOps.Pooling;
import weft.compute.Matrix;
import weft.compute.WordPlaces;
import weft.core.Csr;

/** The cases of {@link weft.compute.ConvolutionOps}. The loss is as in {@link TrainingCases}. */
final class ConvolutionCases {
  private static final int WINDOW = 3;

  /** A position's share in one column of its text's output. */
  @FunctionalInterface
  private interface Shares {
    double of(int text, int position, int column);
  }

  private ConvolutionCases() {}

  static void meanWindows(Trial t) {
    Csr texts = texts(t);
    Operand tables = t.random(WINDOW * texts.columns(), t.columns);
    pool(t, Pooling.MEAN, texts, tables, () -> (text, _, _) -> 1.0 / texts.length(text));
  }

  /** The winners stay as they started: at a change of winner there is no slope to measure. */
  static void maxWindows(Trial t) {
    Csr texts = texts(t);
    Operand tables = t.random(WINDOW * texts.columns(), t.columns, 0.5);
    pool(
        t,
        Pooling.MAX,
        texts,
        tables,
        () -> {
          double[][] start = tables.startingValues();
          double[][] winners =
              Reference.table(t.rows, t.columns, (text, c) -> winner(texts, start, text, c));
          return (text, position, c) -> winners[text][c] == position ? 1 : 0;
        });
  }

  /** A fifth of the tokens are word 0, so that its gradient is cut into pieces. */
  private static Csr texts(Trial t) {
    Csr texts = Patterns.texts(t.rows, t.rows / 4 + 5, t.nextSeed());
    int[] tokens = texts.indices();
    Arrays.setAll(tokens, at -> tokens[at] < texts.columns() / 5 ? 0 : tokens[at]);
    return texts;
  }

  private static void pool(
      Trial t, Pooling pooling, Csr texts, Operand tables, Supplier<Shares> shares) {
    WordPlaces words = WordPlaces.of(texts.columns(), texts.offsets(), texts.indices());
    PooledWindows windows = t.backend.pooledWindows(words, WINDOW, pooling, t.columns);
    Operand out = t.random(t.rows, t.columns);
    Operand above = t.random(t.rows, t.columns);
    Matrix inner = t.backend.zerosLike(out.matrix);
    Operand gradient = t.random(tables.matrix.rows(), t.columns);
    int rowsPerPlace = 1 + (pooling == Pooling.MEAN ? WINDOW + 1 : 2);
    double gathered = (double) WINDOW * rowsPerPlace * texts.entries() * t.columns;
    t.run(
        gathered,
        gathered + 3 * t.cells(),
        () -> {
          windows.forward(tables.matrix, out.matrix);
          t.backend.copy(above.matrix, inner);
          windows.backward(tables.matrix, out.matrix, inner, gradient.matrix);
        });
    Supplier<double[][]> forward = () -> forward(texts, tables.values(), shares.get());
    t.expect(out, forward);
    t.expect(gradient, () -> backward(texts, tables.values(), shares.get(), above.values()));
    t.expectGradient(tables, gradient, () -> Reference.dot(forward.get(), above.values()));
  }

  private static double[][] forward(Csr texts, double[][] tables, Shares shares) {
    return Reference.table(
        texts.rows(),
        tables[0].length,
        (text, c) -> {
          double pooled = 0;
          for (int p = texts.start(text); p < texts.end(text); p++) {
            double share = shares.of(text, p, c);
            pooled += share == 0 ? 0 : share * activated(texts, tables, text, p, c);
          }
          return pooled;
        });
  }

  private static double[][] backward(
      Csr texts, double[][] tables, Shares shares, double[][] above) {
    double[][] gradient = new double[tables.length][tables[0].length];
    for (int text = 0; text < texts.rows(); text++) {
      for (int p = texts.start(text); p < texts.end(text); p++) {
        for (int c = 0; c < gradient[0].length; c++) {
          double y = activated(texts, tables, text, p, c);
          for (int r = 0; r < places(texts, text, p); r++) {
            gradient[row(texts, p, r)][c] += shares.of(text, p, c) * above[text][c] * (1 - y * y);
          }
        }
      }
    }
    return gradient;
  }

  private static double activated(Csr texts, double[][] tables, int text, int p, int c) {
    double sum = 0;
    for (int r = 0; r < places(texts, text, p); r++) {
      sum += tables[row(texts, p, r)][c];
    }
    return Math.tanh(sum);
  }

  /** In floats, so that a near tie goes the same way as on a back end. */
  private static int winner(Csr texts, double[][] tables, int text, int c) {
    int winner = -1;
    float best = Float.NEGATIVE_INFINITY;
    for (int p = texts.start(text); p < texts.end(text); p++) {
      float sum = 0;
      for (int r = 0; r < places(texts, text, p); r++) {
        sum += (float) tables[row(texts, p, r)][c];
      }
      if (sum > best) {
        best = sum;
        winner = p;
      }
    }
    return winner;
  }

  private static int places(Csr texts, int text, int position) {
    return Math.min(WINDOW, texts.end(text) - position);
  }

  private static int row(Csr texts, int position, int place) {
    return place * texts.columns() + texts.indices()[position + place];
  }
}
