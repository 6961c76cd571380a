package weft.io;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Workers;
import weft.network.Corpus;

/**
 * Tokenises a stream of texts on all threads, holding only a small batch of them per thread. Words
 * get provisional numbers in whatever order threads meet them; the final numbers depend on the
 * texts alone.
 */
final class CorpusBuilder {
  private static final int BATCH_CHARACTERS = 1 << 17;

  /** Gives texts in order and then null. One thread at a time calls it. */
  @FunctionalInterface
  interface Texts {
    @Nullable String next();
  }

  /** Consecutive documents. */
  private static final class Batch {
    final int firstDocument;
    final int[] lengths;
    int[] tokens = new int[0];

    Batch(int firstDocument, int documents) {
      this.firstDocument = firstDocument;
      this.lengths = new int[documents];
    }
  }

  private record Kept(List<String> words, int leastDocuments) {}

  private final TextRules rules;
  private final Workers workers;
  private final Vocabulary vocabulary = new Vocabulary();
  private final List<Batch> batches = new ArrayList<>();
  private int documents;
  private boolean ended;

  CorpusBuilder(TextRules rules, Workers workers) {
    this.rules = rules;
    this.workers = workers;
  }

  void addAll(Texts source) {
    workers.forEach(workers.threads(), (_, _) -> tokeniseBatches(source));
  }

  int distinctWords() {
    return vocabulary.stems().size();
  }

  /** The length of all texts together, until they are built. */
  long tokens() {
    long tokens = 0;
    for (Batch batch : batches) {
      tokens += batch.tokens.length;
    }
    return tokens;
  }

  Corpus build() {
    int[] formCounts = new int[vocabulary.forms()];
    Kept kept = keptWords(documentFrequencies(formCounts));
    Corpus corpus = build(kept.words());
    List<String> spellings = vocabulary.commonestForms(corpus.words(), formCounts);
    return new Corpus(
        corpus.words(), corpus.offsets(), corpus.tokens(), spellings, kept.leastDocuments());
  }

  /** The texts in a given vocabulary, without their other words. */
  Corpus build(List<String> words) {
    int[] finalNumbers = vocabulary.placesOfForms(words);
    int[] offsets = new int[documents + 1];
    workers.forEach(
        batches.size(), (batch, _) -> renumber(batches.get(batch), finalNumbers, offsets));
    Csr.countsToOffsets(offsets);
    int[] tokens = new int[offsets[documents]];
    workers.forEach(
        batches.size(),
        (number, _) -> {
          Batch batch = batches.get(number);
          int start = offsets[batch.firstDocument];
          int end = offsets[batch.firstDocument + batch.lengths.length];
          System.arraycopy(batch.tokens, 0, tokens, start, end - start);
        });
    batches.clear();
    return new Corpus(words, offsets, tokens);
  }

  private void tokeniseBatches(Texts source) {
    List<String> texts = new ArrayList<>();
    IntList tokens = new IntList();
    Tokeniser tokeniser = null;
    for (Batch batch; (batch = take(source, texts)) != null; ) {
      if (tokeniser == null) {
        tokeniser = new Tokeniser(rules.language(), vocabulary);
      }
      tokens.clear();
      for (int i = 0; i < texts.size(); i++) {
        int start = tokens.size();
        tokeniser.tokenise(texts.get(i), tokens);
        batch.lengths[i] = tokens.size() - start;
      }
      batch.tokens = tokens.toArray();
    }
  }

  /** Fills {@code texts} for the next batch, or gives null when no text is left. */
  private synchronized @Nullable Batch take(Texts source, List<String> texts) {
    workers.stopIfCancelled();
    texts.clear();
    for (int characters = 0; !ended && characters < BATCH_CHARACTERS; ) {
      // Stays set if the source throws, so that no thread reads on to a later error.
      ended = true;
      String text = source.next();
      if (text != null) {
        ended = false;
        texts.add(text);
        characters += text.length() + 1;
      }
    }
    if (texts.isEmpty()) {
      return null;
    }
    Batch batch = new Batch(documents, texts.size());
    batches.add(batch);
    documents += texts.size();
    return batch;
  }

  /** Counts the tokens of each form on the way. */
  private int[] documentFrequencies(int[] formCounts) {
    int[] stemOfForm = vocabulary.stemOfForm();
    // Each share has counters for the whole vocabulary, so it must have many more tokens.
    int shares = Math.clamp(tokens() / (8L * formCounts.length + 1), 1, workers.threads());
    int[][] forms = new int[shares][formCounts.length];
    int[][] stems = new int[shares][distinctWords()];
    workers.forEach(
        shares,
        (share, _) -> {
          int[] lastDocument = new int[distinctWords()];
          Arrays.fill(lastDocument, -1);
          for (int batch = share; batch < batches.size(); batch += shares) {
            count(batches.get(batch), stemOfForm, forms[share], stems[share], lastDocument);
          }
        });
    addUp(forms, formCounts);
    return addUp(stems, new int[distinctWords()]);
  }

  private static int[] addUp(int[][] shares, int[] sums) {
    for (int[] share : shares) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] += share[i];
      }
    }
    return sums;
  }

  private static void count(
      Batch batch, int[] stemOfForm, int[] formCounts, int[] frequencies, int[] lastDocument) {
    int at = 0;
    for (int i = 0; i < batch.lengths.length; i++) {
      int document = batch.firstDocument + i;
      for (int end = at + batch.lengths[i]; at < end; at++) {
        formCounts[batch.tokens[at]]++;
        int word = stemOfForm[batch.tokens[at]];
        // 1 if the word was last seen in an earlier document; a branch here would be unpredictable.
        frequencies[word] += (lastDocument[word] - document) >>> 31;
        lastDocument[word] = document;
      }
    }
  }

  /** The vocabulary by falling document frequency, and alphabetical among equals. */
  private Kept keptWords(int[] frequencies) {
    record Counted(String word, int documents) implements Comparable<Counted> {
      @Override
      public int compareTo(Counted other) {
        return documents != other.documents
            ? other.documents - documents
            : word.compareTo(other.word);
      }
    }
    int highest = 0;
    for (int frequency : frequencies) {
      highest = Math.max(highest, frequency);
    }
    int least = highest >= rules.minDocuments() ? rules.minDocuments() : 1;
    List<String> names = vocabulary.stems();
    List<Counted> counted = new ArrayList<>();
    for (int word = 0; word < frequencies.length; word++) {
      if (frequencies[word] >= least) {
        counted.add(new Counted(names.get(word), frequencies[word]));
      }
    }
    counted.sort(null);
    String[] words = new String[Math.min(counted.size(), rules.mostWords())];
    for (int rank = 0; rank < words.length; rank++) {
      words[rank] = counted.get(rank).word();
    }
    boolean isCut = words.length < counted.size();
    return new Kept(List.of(words), isCut ? counted.get(words.length).documents() + 1 : least);
  }

  /** Renumbers a batch in place, closing the gaps that dropped words leave. */
  private static void renumber(Batch batch, int[] finalNumbers, int[] keptLengths) {
    int at = 0;
    int kept = 0;
    for (int i = 0; i < batch.lengths.length; i++) {
      int start = kept;
      for (int end = at + batch.lengths[i]; at < end; at++) {
        int word = finalNumbers[batch.tokens[at]];
        if (word != Vocabulary.DROPPED) {
          batch.tokens[kept++] = word;
        }
      }
      keptLengths[batch.firstDocument + i] = kept - start;
    }
  }
}
