package weft.network;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;

/**
 * One sequence of words per node, empty where the node has no text.
 *
 * @param words the vocabulary, the word that most documents hold first
 * @param offsets node {@code i} has the tokens from {@code offsets[i]} up to {@code offsets[i + 1]}
 * @param tokens indices into {@code words}, in reading order
 * @param spellings for each word, which may be a stem, the form that the texts use most
 * @param leastDocuments the vocabulary has every word that this many of the texts held
 */
public record Corpus(
    List<String> words, int[] offsets, int[] tokens, List<String> spellings, int leastDocuments) {
  public Corpus(List<String> words, int[] offsets, int[] tokens) {
    this(words, offsets, tokens, words, 1);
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
    return new Corpus(words, starts, picked, spellings, leastDocuments);
  }

  /** The words that these documents alone would have put in the vocabulary, in its order. */
  int[] ownWords() {
    int[] holders = new int[words.size()];
    int[] lastHolder = new int[words.size()];
    Arrays.fill(lastHolder, -1);
    for (int document = 0; document < documents(); document++) {
      for (int at = offsets[document]; at < offsets[document + 1]; at++) {
        holders[tokens[at]] += lastHolder[tokens[at]] == document ? 0 : 1;
        lastHolder[tokens[at]] = document;
      }
    }
    return IntStream.range(0, holders.length)
        .filter(word -> holders[word] >= leastDocuments)
        .boxed()
        .sorted(Comparator.<Integer>comparingInt(word -> -holders[word]).thenComparing(words::get))
        .mapToInt(word -> word)
        .toArray();
  }

  /** The same documents in a vocabulary of some of the words, without their others. */
  Corpus inWords(int[] kept) {
    int[] numbers = Csr.placesOf(kept, words.size());
    int[] starts = new int[offsets.length];
    int[] renumbered = new int[tokens.length];
    int count = 0;
    for (int document = 0; document < documents(); document++) {
      for (int at = offsets[document]; at < offsets[document + 1]; at++) {
        if (numbers[tokens[at]] >= 0) {
          renumbered[count++] = numbers[tokens[at]];
        }
      }
      starts[document + 1] = count;
    }
    return new Corpus(
        Arrays.stream(kept).mapToObj(words::get).toList(),
        starts,
        Arrays.copyOf(renumbered, count),
        Arrays.stream(kept).mapToObj(spellings::get).toList(),
        leastDocuments);
  }

  /** With empty documents at the end, up to that many in all. */
  public Corpus grown(int documents) {
    return new Corpus(
        words, Csr.grownOffsets(offsets, documents), tokens, spellings, leastDocuments);
  }

  public boolean hasText() {
    return !words.isEmpty();
  }
}
