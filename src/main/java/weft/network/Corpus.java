package weft.network;

import java.util.List;
import weft.core.Csr;

/**
 * One sequence of words per node, empty where the node has no text.
 *
 * @param words the vocabulary, the word that most documents hold first
 * @param offsets node {@code i} has the tokens from {@code offsets[i]} up to {@code offsets[i + 1]}
 * @param tokens indices into {@code words}, in reading order
 * @param spellings for each word, which may be a stem, the form that the texts use most
 */
public record Corpus(List<String> words, int[] offsets, int[] tokens, List<String> spellings) {
  public Corpus(List<String> words, int[] offsets, int[] tokens) {
    this(words, offsets, tokens, words);
  }

  public static Corpus withoutText(int nodes) {
    return new Corpus(List.of(), new int[nodes + 1], new int[0]);
  }

  public int documents() {
    return offsets.length - 1;
  }

  public int length(int document) {
    return offsets[document + 1] - offsets[document];
  }

  /** Some of the documents, in the given order. */
  public Corpus select(int... members) {
    int[] starts = Csr.offsetsOfRows(offsets, members);
    int[] picked = new int[starts[members.length]];
    for (int i = 0; i < members.length; i++) {
      System.arraycopy(tokens, offsets[members[i]], picked, starts[i], length(members[i]));
    }
    return new Corpus(words, starts, picked, spellings);
  }

  public boolean hasText() {
    return !words.isEmpty();
  }
}
