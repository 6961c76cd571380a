package weft.method.attention;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.MutualOps.Form;
import weft.compute.MutualOps.Mutual;
import weft.compute.Scope;
import weft.core.Csr;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Statistics;
import weft.network.Corpus;

/**
 * A vector and a query for every word of some texts, and the pairs that are read from them. Pair p
 * is of the texts {@code sides[2 p]} and {@code sides[2 p + 1]}.
 */
abstract class PairEncoder {
  final Backend ops;
  final Corpus texts;
  final Matrix words;
  final Matrix queries;

  private final Form form;

  /** The sides of a step, and their weights on words, for texts of this many words in all. */
  static Footprint footprint(Extent size, double tokens, int width, int matrices) {
    double sides = EdgeDraws.sidesPerStep(size);
    return size.matrix(matrices * sides, width)
        .plus(size.sparse(4 * sides, 1.5 * sides * tokens / size.nodes()));
  }

  PairEncoder(Backend ops, Form form, Corpus texts, int width) {
    this.ops = ops;
    this.form = form;
    this.texts = texts;
    words = ops.zeros(texts.tokens().length, width);
    queries = ops.zerosLike(words);
  }

  /** Brings the words and the queries up to date with the weights. */
  abstract void encode();

  /** What weighted means of words stand for: a matrix in the current scope, or the same one. */
  abstract Matrix summaries(Matrix means);

  /** Writes each side's weighted mean. What is returned lives in the current scope. */
  final Mutual attend(int[] sides, Matrix means) {
    Mutual attention = ops.mutualAttention(form, texts.offsets(), sides);
    attention.forward(queries, words, means);
    return attention;
  }

  /** The words' mean squared length, or 1 if that is more: it may not blow up rounding noise. */
  final double typicalSquare() {
    return Math.max(1, Statistics.sumOfSquares(ops, words) / Math.max(1, words.rows()));
  }

  /** The cosine of each pair's two summaries. */
  final float[] cosines(int[] sides) {
    int[] left = new int[sides.length / 2];
    int[] right = new int[left.length];
    for (int pair = 0; pair < left.length; pair++) {
      left[pair] = 2 * pair;
      right[pair] = 2 * pair + 1;
    }
    try (Scope _ = ops.scope()) {
      return Statistics.cosines(ops, summaries(means(sides)), left, right);
    }
  }

  /** Each text's sum of its sides' summaries, at their pairs' weights and then at unit length. */
  final void sumByText(int[] sides, float[] pairWeights, Matrix out) {
    Csr picks = Csr.selection(sides, texts.documents()).map((side, _, _) -> pairWeights[side / 2]);
    try (Scope _ = ops.scope()) {
      ops.multiply(ops.sparse(picks.transpose().withUnitSums()), summaries(means(sides)), out);
    }
    ops.normalizeRows(out, 1);
  }

  /** Each text as it reads beside itself, at unit length. */
  final void alone(Matrix out) {
    int[] sides = new int[2 * texts.documents()];
    float[] weights = new float[texts.documents()];
    for (int side = 0; side < sides.length; side++) {
      sides[side] = side / 2;
      weights[side / 2] = 1;
    }
    sumByText(sides, weights, out);
  }

  private Matrix means(int[] sides) {
    Matrix means = ops.zeros(sides.length, words.columns());
    var _ = attend(sides, means);
    return means;
  }
}
