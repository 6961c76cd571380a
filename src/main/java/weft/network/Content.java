package weft.network;

import org.jspecify.annotations.Nullable;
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

  public boolean isEmpty() {
    return !corpus.hasText() && features == null;
  }
}
