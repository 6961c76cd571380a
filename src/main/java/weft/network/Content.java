package weft.network;

import org.jspecify.annotations.Nullable;

/** What some nodes carry: text, ready features, both or neither. */
public record Content(Corpus corpus, @Nullable Features features) {
  public int nodes() {
    return corpus.documents();
  }

  public boolean isEmpty() {
    return !corpus.hasText() && features == null;
  }
}
