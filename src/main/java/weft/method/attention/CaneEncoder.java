package weft.method.attention;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.MutualOps.Form;
import weft.compute.MutualOps.Mutual;
import weft.method.TextCnn;
import weft.method.WordConvolution;
import weft.network.Corpus;

/** CANE's words H, from a convolution, and its queries H W. */
final class CaneEncoder extends PairEncoder {
  final TextCnn.Weights weights;
  final Matrix attention;

  private final WordConvolution convolution;

  CaneEncoder(Backend ops, Corpus texts, TextCnn.Weights weights, Matrix attention) {
    super(ops, Form.TANH, texts, attention.columns());
    this.weights = weights;
    this.attention = attention;
    convolution = WordConvolution.unpooled(ops, texts, weights.window(), attention.columns());
  }

  @Override
  void encode() {
    convolution.forward(weights, words);
    ops.multiply(words, attention, 0, queries);
  }

  @Override
  Matrix summaries(Matrix means) {
    return means;
  }

  /** Writes the last two gradients, and overwrites the two before them. */
  void backward(
      Mutual pairs,
      Matrix meanGradient,
      Matrix queryGradient,
      Matrix wordGradient,
      TextCnn.Weights gradients,
      Matrix attentionGradient) {
    pairs.backward(queries, words, meanGradient, queryGradient, wordGradient);
    ops.transposeMultiply(words, queryGradient, attentionGradient);
    ops.multiplyByTranspose(queryGradient, attention, 1, wordGradient);
    convolution.backward(weights, words, wordGradient, gradients);
  }
}
