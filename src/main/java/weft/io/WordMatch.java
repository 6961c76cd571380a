package weft.io;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.core.WeftException;
import weft.network.Corpus;

/**
 * Finds each word of a corpus among a file's tokens, which pass through the analyser that the texts
 * did. Of several forms of a word the first wins, since files list frequent tokens first; but a
 * plain form, in lower case and without punctuation, beats an earlier one that is not.
 */
final class WordMatch {
  /** How well a token stands for a word, from worst to best. */
  private enum Fit {
    NONE,
    LOOSE,
    PLAIN
  }

  private final Corpus corpus;
  private final VectorRecords records;
  private final Analyser analyser;
  private final Numbering vocabulary;
  private final Table table;
  private final Fit[] fits;
  private final float[] values;

  /** Only tokens that stand for a word, so that memory does not grow with the file. */
  private final Set<String> seen = new HashSet<>();

  private final SkippedRecords repeated = new SkippedRecords();
  private final SkippedRecords cut = new SkippedRecords();
  private final SkippedRecords zero = new SkippedRecords();

  WordMatch(Corpus corpus, TextRules.Language language, VectorRecords records) {
    this.corpus = corpus;
    this.records = records;
    analyser = new Analyser(language);
    vocabulary = Numbering.of(corpus.words());
    table = Table.zeros(corpus.words().size(), records.width());
    fits = new Fit[table.rows()];
    Arrays.fill(fits, Fit.NONE);
    values = new float[records.width()];
  }

  /** One row for each word of the corpus: zeros where no token stands for it. */
  Table read(Path path, List<String> notes) {
    long count = 0;
    String example = "";
    for (String token; (token = records.next()) != null; count++) {
      example = count == 0 ? token : example;
      if (records.isCut(token)) {
        cut.add(records);
      } else {
        offer(token);
      }
    }
    long words = Arrays.stream(fits).filter(fit -> fit != Fit.NONE).count();
    WeftException.require(
        words > 0,
        "%s: has no vector for any word of the documents; its first token is %s",
        path,
        Messages.quote(example));
    WeftException.require(
        fits.length == 1 || hasTwoVectors(),
        "%s: has one vector for all that it knows of the documents' %d words, which tells no two"
            + " documents apart",
        path,
        fits.length);
    long tokens = Arrays.stream(corpus.tokens()).filter(word -> fits[word] != Fit.NONE).count();
    notes.add(
        String.format(
            Locale.ROOT,
            "%s: %s, %s of %s; they cover %d of %s and %.1f%% of the text",
            path,
            records.form(),
            Messages.count(count, "vector"),
            Messages.count(records.width(), "value"),
            words,
            Messages.count(fits.length, "word"),
            100.0 * tokens / corpus.tokens().length));
    repeated.report(notes, "repeated token");
    cut.report(notes, "cut-off token");
    zero.report(notes, "all-zero vector");
    return table;
  }

  private boolean hasTwoVectors() {
    int[] known = IntStream.range(0, fits.length).filter(word -> fits[word] != Fit.NONE).toArray();
    return Arrays.stream(known)
        .anyMatch(word -> table.row(word).mismatch(table.row(known[0])) >= 0);
  }

  /** A token that is itself a word stands for it, since stemming a stem may change it again. */
  private void offer(String token) {
    int same = vocabulary.find(token);
    int analysed = analysed(token);
    if (same == StringIntMap.ABSENT && analysed == StringIntMap.ABSENT) {
      return;
    }
    if (!seen.add(token)) {
      repeated.add(records);
      return;
    }
    records.values(values);
    if (VectorRecords.isZero(values)) {
      zero.add(records);
      return;
    }
    keep(same, Fit.PLAIN);
    keep(analysed, same == StringIntMap.ABSENT && isPlain(token) ? Fit.PLAIN : Fit.LOOSE);
  }

  /** The one word that a token becomes, if the corpus has it. A phrase stands for none. */
  private int analysed(String token) {
    for (int i = 0; i < token.length(); i++) {
      if (Tokeniser.isSpace(token.charAt(i))) {
        return StringIntMap.ABSENT;
      }
    }
    List<Analyser.Word> words = analyser.words(token);
    return words.size() == 1 ? vocabulary.find(words.getFirst().stem()) : StringIntMap.ABSENT;
  }

  private void keep(int word, Fit fit) {
    if (word != StringIntMap.ABSENT && fit.compareTo(fits[word]) > 0) {
      fits[word] = fit;
      for (int column = 0; column < values.length; column++) {
        table.set(word, column, values[column]);
      }
    }
  }

  private static boolean isPlain(String token) {
    return token
        .codePoints()
        .allMatch(c -> Character.isLetterOrDigit(c) && !Character.isUpperCase(c));
  }
}
