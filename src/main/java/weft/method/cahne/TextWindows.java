package weft.method.cahne;

import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Workers;
import weft.network.Corpus;

/**
 * Mean-pooling as sparse matrices. Let row i of P_r hold each word's share of text i as position r
 * of a sliding window sees it. These are the differences Δ_0 = P_0 and Δ_r = P_r − P_(r−1): after
 * the first they have two entries a row, the word that enters and the one that leaves. A text
 * shorter than the window is padded with zeros.
 */
final class TextWindows {
  private TextWindows() {}

  /** The differences one above another. */
  static Csr stacked(Corpus corpus, int window, Workers workers) {
    int texts = corpus.documents();
    return CsrBuilder.build(
        Math.multiplyExact(window, texts),
        corpus.words().size(),
        workers,
        () -> (row, entries) -> write(corpus, row % texts, window, row / texts, 0, entries));
  }

  /** The differences side by side. */
  static Csr sideBySide(Corpus corpus, int window, Workers workers) {
    int words = corpus.words().size();
    return CsrBuilder.build(
        corpus.documents(),
        Math.multiplyExact(window, words),
        workers,
        () ->
            (text, entries) -> {
              for (int r = 0; r < window; r++) {
                write(corpus, text, window, r, r * words, entries);
              }
            });
  }

  private static void write(
      Corpus corpus, int text, int window, int r, int firstColumn, CsrBuilder.Row entries) {
    int[] tokens = corpus.tokens();
    int start = corpus.offsets()[text];
    int length = corpus.length(text);
    int positions = Math.max(1, length - window + 1);
    float share = 1f / positions;
    if (r == 0) {
      for (int token = start; token < start + Math.min(positions, length); token++) {
        entries.add(firstColumn + tokens[token], share);
      }
      return;
    }
    if (r - 1 < length) {
      entries.add(firstColumn + tokens[start + r - 1], -share);
    }
    if (r - 1 + positions < length) {
      entries.add(firstColumn + tokens[start + r - 1 + positions], share);
    }
  }
}
