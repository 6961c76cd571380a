package weft.query;

import java.util.Arrays;
import java.util.Map;
import weft.core.Workers;
import weft.network.Corpus;

/** Each document's words, as a model keeps them: sorted, so that the texts cannot be read back. */
public final class Bags {
  private static final String OFFSETS = "bag-offsets";
  private static final String WORDS = "bag-words";
  private static final int DOCUMENTS_PER_TASK = 1024;

  private Bags() {}

  /** The arrays to save, by name. */
  public static Map<String, int[]> of(Corpus corpus, Workers workers) {
    int[] offsets = corpus.offsets();
    int[] words = corpus.tokens().clone();
    workers.forItems(
        corpus.documents(),
        DOCUMENTS_PER_TASK,
        (document, _) -> Arrays.sort(words, offsets[document], offsets[document + 1]));
    return Map.of(OFFSETS, offsets, WORDS, words);
  }

  public static boolean areIn(Subject subject) {
    return subject.model().indices().containsKey(WORDS);
  }

  public static Corpus of(Subject subject) {
    return new Corpus(subject.words(), subject.indices(OFFSETS), subject.indices(WORDS));
  }
}
