package weft.io;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.LowerCaseFilter;
import org.apache.lucene.analysis.StopFilter;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.WordlistLoader;
import org.apache.lucene.analysis.cjk.CJKBigramFilter;
import org.apache.lucene.analysis.cjk.CJKWidthFilter;
import org.apache.lucene.analysis.en.EnglishPossessiveFilter;
import org.apache.lucene.analysis.en.PorterStemFilter;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;
import weft.io.TextRules.Language;

/** Turns a chunk of text without white space into words, with Lucene. For one thread. */
final class Analyser {
  private static final String SOUTHEAST_ASIAN =
      StandardTokenizer.TOKEN_TYPES[StandardTokenizer.SOUTHEAST_ASIAN];
  private static final CharArraySet STOP_WORDS = snowballStopWords();

  /** A word, and its form: what it was before stemming. */
  record Word(String stem, String form) {}

  /** Remembers the latest token as it passes. */
  private static final class Tap extends TokenFilter {
    private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
    private String latest = "";

    Tap(TokenStream input) {
      super(input);
    }

    @Override
    public boolean incrementToken() throws IOException {
      boolean found = input.incrementToken();
      latest = term.toString();
      return found;
    }
  }

  private final Language language;
  private final StandardTokenizer source = new StandardTokenizer();
  private final CharTermAttribute term = source.addAttribute(CharTermAttribute.class);
  private final TypeAttribute type = source.addAttribute(TypeAttribute.class);
  private final Tap unstemmed;
  private final TokenStream stream;

  Analyser(Language language) {
    this.language = language;
    TokenStream words = new CJKBigramFilter(new LowerCaseFilter(new CJKWidthFilter(source)));
    boolean english = language == Language.ENGLISH;
    this.unstemmed =
        new Tap(english ? new StopFilter(new EnglishPossessiveFilter(words), STOP_WORDS) : words);
    this.stream = english ? new PorterStemFilter(unstemmed) : unstemmed;
  }

  List<Word> words(String chunk) {
    String text = isComposed(chunk) ? chunk : Normalizer.normalize(chunk, Normalizer.Form.NFC);
    if (language == Language.SEGMENTED) {
      return List.of(new Word(text, text));
    }
    List<Word> words = new ArrayList<>(2);
    source.setReader(new StringReader(text.replace('’', '\'')));
    try (stream) {
      stream.reset();
      while (stream.incrementToken()) {
        if (SOUTHEAST_ASIAN.equals(type.type())) {
          addLetterPairs(term.toString(), words);
        } else {
          words.add(new Word(term.toString(), unstemmed.latest));
        }
      }
      stream.end();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return words;
  }

  /** Nothing below the combining accents changes under NFC, whose tables are slow to load. */
  private static boolean isComposed(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) >= 0x300) {
        return false;
      }
    }
    return true;
  }

  /** Lucene leaves a run of Thai, Lao, Khmer or Burmese whole, though it is a whole phrase. */
  private static void addLetterPairs(String run, List<Word> words) {
    int first = 0;
    int end;
    do {
      int second = afterLetter(run, first);
      end = afterLetter(run, second);
      String pair = run.substring(first, end);
      words.add(new Word(pair, pair));
      first = second;
    } while (end < run.length());
  }

  private static int afterLetter(String run, int start) {
    int end = start < run.length() ? run.offsetByCodePoints(start, 1) : start;
    while (end < run.length() && Character.getType(run.charAt(end)) == Character.NON_SPACING_MARK) {
      end++;
    }
    return end;
  }

  private static CharArraySet snowballStopWords() {
    try (InputStream list = SnowballFilter.class.getResourceAsStream("english_stop.txt")) {
      return WordlistLoader.getSnowballWordSet(Objects.requireNonNull(list));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
