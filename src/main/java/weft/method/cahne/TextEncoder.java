package weft.method.cahne;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Workers;
import weft.method.TextCnn;
import weft.network.Corpus;

/**
 * The text CNN: t = tanh(b + Σ_r P_r E K_r), with E the word table and K_r the kernel at position
 * r.
 *
 * <p>tanh comes last, so the sum is exactly Σ_r Δ_r E S_r, where Δ are the {@link TextWindows} and
 * S_r = K_r + K_(r+1) + …. One pass over the words does the pooling, and the dense products run on
 * whichever there are fewer of: texts or vocabulary.
 */
final class TextEncoder implements TextCnn {
  private final Backend ops;
  private final int window;
  private final boolean poolsFirst;
  private final Sparse windows;
  private final Sparse windowsBack;
  private final Sparse suffixSums;
  private final Sparse suffixSumsBack;
  private final Sparse allTexts;
  private final Matrix summedKernel;
  private final Matrix summedKernelGradient;

  /** The pooled texts or the convolved words; the backward pass reuses it for their gradient. */
  private final Matrix between;

  TextEncoder(Backend ops, Corpus corpus, int window, int width, Workers workers) {
    this.ops = ops;
    this.window = window;
    poolsFirst = corpus.documents() <= corpus.words().size();
    Csr differences =
        poolsFirst
            ? TextWindows.stacked(corpus, window, workers)
            : TextWindows.sideBySide(corpus, window, workers);
    windows = ops.sparse(differences);
    windowsBack = ops.sparse(differences.transpose());
    int kernelRows = window * width;
    Csr later =
        CsrBuilder.build(
            kernelRows,
            kernelRows,
            workers,
            () ->
                (row, entries) -> {
                  for (int term = row; term < kernelRows; term += width) {
                    entries.add(term, 1);
                  }
                });
    suffixSums = ops.sparse(later);
    suffixSumsBack = ops.sparse(later.transpose());
    allTexts = ops.sparse(Csr.row(corpus.documents(), _ -> 1));
    summedKernel = ops.zeros(kernelRows, width);
    summedKernelGradient = ops.zerosLike(summedKernel);
    between = ops.zeros(poolsFirst ? differences.rows() : differences.columns(), width);
  }

  @Override
  public void forward(Weights weights, Matrix texts) {
    ops.multiply(suffixSums, weights.kernel(), summedKernel);
    if (poolsFirst) {
      ops.multiply(windows, weights.words(), between);
      ops.convolveAndActivate(between, summedKernel, weights.bias(), texts);
    } else {
      for (int r = 0; r < window; r++) {
        ops.multiply(weights.words(), summedKernel.block(r, window), 0, between.block(r, window));
      }
      ops.poolAndActivate(windows, between, weights.bias(), texts);
    }
  }

  @Override
  public void backward(Weights weights, Matrix texts, Matrix gradient, Weights gradients) {
    ops.activationBackward(texts, gradient);
    ops.multiply(allTexts, gradient, gradients.bias());
    if (!poolsFirst) {
      ops.multiply(windowsBack, gradient, between);
    }
    for (int r = 0; r < window; r++) {
      Matrix block = between.block(r, window);
      Matrix kernel = summedKernel.block(r, window);
      Matrix kernelGradient = summedKernelGradient.block(r, window);
      if (poolsFirst) {
        ops.transposeMultiply(block, gradient, kernelGradient);
        ops.multiplyByTranspose(gradient, kernel, 0, block);
      } else {
        ops.transposeMultiply(weights.words(), block, kernelGradient);
        ops.multiplyByTranspose(block, kernel, r == 0 ? 0 : 1, gradients.words());
      }
    }
    if (poolsFirst) {
      ops.multiply(windowsBack, between, gradients.words());
    }
    ops.multiply(suffixSumsBack, summedKernelGradient, gradients.kernel());
  }
}
