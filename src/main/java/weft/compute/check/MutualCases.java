package weft.compute.check;

import java.util.Arrays;
import java.util.function.DoubleSupplier;
import weft.compute.MutualOps.Form;
import weft.compute.MutualOps.Mutual;
import weft.core.Csr;
import weft.core.Seed;

/** The cases of {@link weft.compute.MutualOps}, with their reference loops. */
final class MutualCases {
  /** The longest text spans three strips and two tiles, and some are empty or a single word. */
  private static final int[] LENGTHS = {5, 0, 1, 35, 16, 9, 3, 24};

  private static final int ROWS_PER_TEXT = 8;
  private static final int ROWS_PER_PAIR = 3;

  private final Form form;
  private final int[] offsets;
  private final int[] sides;

  private MutualCases(Trial t, Form form) {
    this.form = form;
    int texts = Math.max(4, t.rows / ROWS_PER_TEXT);
    offsets = new int[texts + 1];
    Arrays.setAll(offsets, text -> text < texts ? LENGTHS[text % LENGTHS.length] : 0);
    Csr.countsToOffsets(offsets);
    sides = new int[2 * (3 + t.rows / ROWS_PER_PAIR)];
    Seed seed = t.nextSeed();
    // The longest text meets itself, and the first is a hub.
    Arrays.setAll(sides, s -> s < 3 ? 3 : seed.uniform(~s) < 0.45 ? 0 : seed.below(s, texts));
  }

  static void tanh(Trial t) {
    new MutualCases(t, Form.TANH).setUp(t);
  }

  static void softmax(Trial t) {
    new MutualCases(t, Form.SOFTMAX).setUp(t);
  }

  private void setUp(Trial t) {
    int rows = offsets[offsets.length - 1];
    Operand queries = t.random(rows, t.columns, 4 / Math.sqrt(t.columns));
    Operand words = t.random(rows, t.columns);
    Operand out = t.random(sides.length, t.columns);
    Operand pull = t.random(sides.length, t.columns);
    Operand queryGradient = t.random(rows, t.columns);
    Operand wordGradient = form == Form.TANH ? t.random(rows, t.columns) : null;
    Mutual mutual = t.backend.mutualAttention(form, offsets, sides);
    double scores = 0;
    double read = 0;
    for (int side = 0; side < sides.length; side++) {
      scores += form.asks(side) ? (double) length(side) * length(side ^ 1) : 0;
      read += length(side);
    }
    t.run(
        (form == Form.TANH ? 6 : 4) * scores * t.columns,
        4 * read * t.columns,
        () -> {
          mutual.forward(queries.matrix, words.matrix, out.matrix);
          mutual.backward(
              queries.matrix,
              words.matrix,
              pull.matrix,
              queryGradient.matrix,
              wordGradient == null ? null : wordGradient.matrix);
        });
    t.expect(out, () -> means(queries.values(), words.values()));
    t.expect(
        () -> Reference.row(mutual.weights()),
        () ->
            new double[][] {
              Arrays.stream(weights(queries.values(), words.values()))
                  .flatMapToDouble(Arrays::stream)
                  .toArray()
            });
    DoubleSupplier loss =
        () -> Reference.dot(means(queries.values(), words.values()), pull.values());
    t.needsDifferences = true;
    t.expectGradient(queries, queryGradient, loss);
    if (wordGradient != null) {
      t.expectGradient(words, wordGradient, loss);
    }
  }

  private double[][] means(double[][] queries, double[][] words) {
    double[][] weights = weights(queries, words);
    double[][] means = new double[sides.length][words[0].length];
    for (int side = 0; side < sides.length; side++) {
      for (int word = 0; word < length(side); word++) {
        Reference.addTo(means[side], weights[side][word], words[offsets[sides[side]] + word]);
      }
    }
    return means;
  }

  private double[][] weights(double[][] queries, double[][] words) {
    double[][] means = new double[sides.length][];
    Arrays.setAll(means, side -> new double[length(side)]);
    for (int side = 0; side < sides.length; side++) {
      int other = side ^ 1;
      for (int i = 0; form.asks(side) && i < length(side); i++) {
        double[] row = new double[length(other)];
        for (int j = 0; j < row.length; j++) {
          row[j] =
              Reference.dot(queries[offsets[sides[side]] + i], words[offsets[sides[other]] + j]);
          if (form == Form.TANH) {
            row[j] = Math.tanh(row[j]);
            means[side][i] += row[j] / row.length;
          }
        }
        Reference.addTo(means[other], 1.0 / length(side), form == Form.TANH ? row : softmax(row));
      }
    }
    Arrays.setAll(
        means, s -> form == Form.TANH || length(s ^ 1) == 0 ? softmax(means[s]) : means[s]);
    return means;
  }

  private static double[] softmax(double[] x) {
    double[] shares = new double[x.length];
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      shares[i] = Math.exp(x[i]);
      sum += shares[i];
    }
    for (int i = 0; i < x.length; i++) {
      shares[i] /= sum;
    }
    return shares;
  }

  private int length(int side) {
    return offsets[sides[side] + 1] - offsets[sides[side]];
  }
}
