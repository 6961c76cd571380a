package weft.network;

import java.util.List;

/**
 * One sequence of words per node, empty where the node has no text.
 *
 * @param words the vocabulary, the word that most documents hold first
 * @param offsets node {@code i} has the tokens from {@code offsets[i]} up to {@code offsets[i + 1]}
 * @param tokens indices into {@code words}, in reading order
 */
public record Corpus(List<String> words, int[] offsets, int[] tokens) {
  public static Corpus withoutText(int nodes) {
    return new Corpus(List.of(), new int[nodes + 1], new int[0]);
  }

  public int documents() {
    return offsets.length - 1;
  }

  public int length(int document) {
    return offsets[document + 1] - offsets[document];
  }

  public boolean hasText() {
    return !words.isEmpty();
  }
}
