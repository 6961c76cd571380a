package weft.method.attention;

import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.method.Embedding;
import weft.method.Setting;
import weft.network.Corpus;

/** The part of each text that attention reads. A model keeps it, since a pair's score needs it. */
final class ReadTexts {
  static final Setting<Integer> LENGTH =
      Setting.whole("text-length", 300, 1, 4096, "The words read of each text, from its start.");

  private static final String OFFSETS = "text-offsets";
  private static final String TOKENS = "text-words";

  private ReadTexts() {}

  /** The first {@code length} of each text's words that are {@code known}. */
  static Corpus of(Corpus corpus, int length, IntPredicate known) {
    IntStream.Builder tokens = IntStream.builder();
    int[] lengths = new int[corpus.documents() + 1];
    for (int text = 0; text < corpus.documents(); text++) {
      int end = corpus.offsets()[text + 1];
      for (int at = corpus.offsets()[text]; at < end && lengths[text] < length; at++) {
        if (known.test(corpus.tokens()[at])) {
          tokens.add(corpus.tokens()[at]);
          lengths[text]++;
        }
      }
    }
    return new Corpus(corpus.words(), Csr.countsToOffsets(lengths), tokens.build().toArray());
  }

  /** Adds the number of texts of which {@link #of} leaves out a known word, unless it is 0. */
  static Embedding countTruncated(Embedding model, Corpus corpus, int length, IntPredicate known) {
    int truncated = 0;
    for (int text = 0; text < corpus.documents(); text++) {
      IntStream words =
          Arrays.stream(corpus.tokens(), corpus.offsets()[text], corpus.offsets()[text + 1]);
      truncated += corpus.length(text) > length && words.filter(known).count() > length ? 1 : 0;
    }
    return truncated == 0 ? model : model.withFact("truncated texts", truncated);
  }

  static Map<String, int[]> saved(Corpus texts) {
    return Map.of(OFFSETS, texts.offsets(), TOKENS, texts.tokens());
  }

  /** The texts of some of a model's nodes. Their words have numbers and no names. */
  static Corpus of(Embedding model, int[] nodes) {
    int[] all = model.index(OFFSETS);
    int[] offsets = Csr.offsetsOfRows(all, nodes);
    int[] tokens = new int[offsets[nodes.length]];
    for (int i = 0; i < nodes.length; i++) {
      int length = offsets[i + 1] - offsets[i];
      System.arraycopy(model.index(TOKENS), all[nodes[i]], tokens, offsets[i], length);
    }
    return new Corpus(Collections.nCopies(model.part("words").rows(), ""), offsets, tokens);
  }
}
