package weft.method;

import weft.compute.Backend;
import weft.compute.ConvolutionOps.PooledWindows;
import weft.compute.ConvolutionOps.Pooling;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.compute.WordPlaces;
import weft.core.Csr;
import weft.network.Corpus;

/**
 * H_p = tanh(b + Σ_r E[w_(p+r)] K_r) at every word p of every text, where zero vectors pad a text's
 * end.
 *
 * <p>The products are done once for each word of the vocabulary, as the tables E K_r, which leaves
 * a position only look-ups. Every position reads the first table once, so b is added to that.
 */
public final class WordConvolution implements TextCnn {
  private final Backend ops;
  private final int window;
  private final PooledWindows windows;
  private final Sparse toEveryWord;
  private final Sparse overAllWords;
  private final Matrix tables;
  private final Matrix tablesGradient;

  /** Each position as a pool of its own. */
  private record Unpooled(Backend ops, Sparse lookUps, Sparse readers, Matrix noBias)
      implements PooledWindows {
    @Override
    public void forward(Matrix tables, Matrix out) {
      ops.poolAndActivate(lookUps, tables, noBias, out);
    }

    @Override
    public void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient) {
      ops.activationBackward(out, outGradient);
      ops.multiply(readers, outGradient, tablesGradient);
    }
  }

  private WordConvolution(
      Backend ops, Corpus corpus, int window, int width, PooledWindows windows) {
    this.ops = ops;
    this.window = window;
    this.windows = windows;
    int vocabulary = corpus.words().size();
    toEveryWord = ops.sparse(Csr.column(vocabulary, _ -> 1));
    overAllWords = ops.sparse(Csr.row(vocabulary, _ -> 1));
    tables = ops.zeros(Math.multiplyExact(window, vocabulary), width);
    tablesGradient = ops.zerosLike(tables);
  }

  /** The output is H itself: a row for each token, which the corpus's offsets index. */
  public static WordConvolution unpooled(Backend ops, Corpus corpus, int window, int width) {
    Csr lookUps = lookUps(corpus, window);
    Unpooled windows =
        new Unpooled(
            ops, ops.sparse(lookUps), ops.sparse(lookUps.transpose()), ops.zeros(1, width));
    return new WordConvolution(ops, corpus, window, width, windows);
  }

  /** The output has a row for each text, zero for an empty one. H is never stored. */
  public static WordConvolution pooled(
      Backend ops, Corpus corpus, int window, int width, Pooling pooling) {
    WordPlaces words = WordPlaces.of(corpus.words().size(), corpus.offsets(), corpus.tokens());
    return new WordConvolution(
        ops, corpus, window, width, ops.pooledWindows(words, window, pooling, width));
  }

  @Override
  public void forward(Weights weights, Matrix out) {
    ops.multiply(toEveryWord, weights.bias(), tables.block(0, window));
    for (int r = 0; r < window; r++) {
      Matrix kernel = weights.kernel().block(r, window);
      ops.multiply(weights.words(), kernel, r == 0 ? 1 : 0, tables.block(r, window));
    }
    windows.forward(tables, out);
  }

  @Override
  public void backward(Weights weights, Matrix out, Matrix gradient, Weights gradients) {
    windows.backward(tables, out, gradient, tablesGradient);
    ops.multiply(overAllWords, tablesGradient.block(0, window), gradients.bias());
    for (int r = 0; r < window; r++) {
      Matrix block = tablesGradient.block(r, window);
      Matrix kernel = weights.kernel().block(r, window);
      ops.transposeMultiply(weights.words(), block, gradients.kernel().block(r, window));
      ops.multiplyByTranspose(block, kernel, r == 0 ? 0 : 1, gradients.words());
    }
  }

  /** Row p picks the tables' rows that position p adds up. */
  private static Csr lookUps(Corpus corpus, int window) {
    int tokens = corpus.offsets()[corpus.documents()];
    int vocabulary = corpus.words().size();
    int[] offsets = new int[tokens + 1];
    for (int text = 0; text < corpus.documents(); text++) {
      for (int p = corpus.offsets()[text], end = p + corpus.length(text); p < end; p++) {
        offsets[p] = Math.min(window, end - p);
      }
    }
    int entries = Csr.countsToOffsets(offsets)[tokens];
    Csr picks =
        new Csr(
            Math.multiplyExact(window, vocabulary), offsets, new int[entries], new float[entries]);
    for (int p = 0; p < tokens; p++) {
      for (int r = 0; r < picks.length(p); r++) {
        picks.indices()[offsets[p] + r] = r * vocabulary + corpus.tokens()[p + r];
        picks.values()[offsets[p] + r] = 1;
      }
    }
    return picks;
  }
}
