package weft.network;

import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;

/**
 * What some nodes carry: text, ready features, both or neither.
 *
 * @param wordVectors ready ones, a row for each word of the corpus; zeros where a word has none
 */
public record Content(Corpus corpus, @Nullable Features features, @Nullable Table wordVectors) {
  public Content(Corpus corpus, @Nullable Features features) {
    this(corpus, features, null);
  }

  public int nodes() {
    return corpus.documents();
  }

  /** That of some nodes, in the given order. */
  public Content select(int... nodes) {
    return new Content(
        corpus.select(nodes), features == null ? null : features.select(nodes), wordVectors);
  }

  Content inWords(int[] kept) {
    return new Content(
        corpus.inWords(kept), features, wordVectors == null ? null : wordVectors.select(kept));
  }

  /** Whether a node has a word, or a feature that is not zero. */
  public boolean has(int node) {
    return corpus.length(node) > 0
        || switch (features) {
          case Features.Sparse(Csr entries) -> entries.length(node) > 0;
          case Features.Dense(Table values) -> !values.isZero(node);
          case null -> false;
        };
  }

  public boolean isEmpty() {
    return !corpus.hasText() && features == null;
  }
}
