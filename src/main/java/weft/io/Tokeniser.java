package weft.io;

import java.util.List;
import weft.io.TextRules.Language;

/**
 * Turns texts into the numbers of word forms, on one thread. No word spans white space, so it
 * remembers what each chunk between spaces became, and the {@link Analyser} sees a common chunk
 * only once.
 */
final class Tokeniser {
  private static final int MOST_CHUNKS = 1 << 18;
  private static final int LONGEST_CHUNK = 32;

  private final Analyser analyser;
  private final Vocabulary vocabulary;
  private final boolean dropsPunctuation;

  /** A chunk's only word, or the complement of its place in {@link #phrases}. */
  private final StringIntMap memo = new StringIntMap();

  private final Keys asked = new Keys();
  private char[] chars = {};

  /** For each chunk that is not exactly one word: their count, then the words. */
  private final IntList phrases = new IntList();

  /** All threads share {@code vocabulary}, and lock it to use it. */
  Tokeniser(Language language, Vocabulary vocabulary) {
    this.analyser = new Analyser(language);
    this.vocabulary = vocabulary;
    this.dropsPunctuation = language != Language.SEGMENTED;
  }

  void tokenise(String text, IntList tokens) {
    int length = text.length();
    if (length > chars.length) {
      chars = new char[length];
    }
    text.getChars(0, length, chars, 0);
    for (int from = 0, to; from < length; from = to + 1) {
      to = from;
      while (to < length && !isSpace(chars[to])) {
        to++;
      }
      // "word," and "word." share the memo's entry for "word".
      int end = to > from && dropsPunctuation && isStop(chars[to - 1]) ? to - 1 : to;
      if (end - from > LONGEST_CHUNK) {
        analyse(text.substring(from, end), tokens);
      } else if (end > from) {
        addChunk(from, end, tokens);
      }
    }
  }

  private void addChunk(int from, int to, IntList tokens) {
    asked.clear();
    int key = asked.add(chars, from, to);
    int known = memo.get(asked, key, asked.hash(key));
    if (known >= 0) {
      tokens.add(known);
    } else if (known == StringIntMap.ABSENT) {
      int start = tokens.size();
      analyse(asked.text(key), tokens);
      remember(key, tokens, start);
    } else {
      for (int i = 1; i <= phrases.get(~known); i++) {
        tokens.add(phrases.get(~known + i));
      }
    }
  }

  private void analyse(String chunk, IntList tokens) {
    List<Analyser.Word> words = analyser.words(chunk);
    synchronized (vocabulary) {
      for (Analyser.Word word : words) {
        tokens.add(vocabulary.formNumber(word));
      }
    }
  }

  /** The chunk became the tokens from {@code start} on. */
  private void remember(int key, IntList tokens, int start) {
    if (memo.size() == MOST_CHUNKS) {
      memo.clear();
      phrases.clear();
    }
    int words = tokens.size() - start;
    int _ = memo.put(asked, key, asked.hash(key), words == 1 ? tokens.get(start) : ~phrases.size());
    if (words != 1) {
      phrases.add(words);
      for (int i = start; i < tokens.size(); i++) {
        phrases.add(tokens.get(i));
      }
    }
  }

  private static boolean isStop(char c) {
    return c == '.' || c == ',';
  }

  static boolean isSpace(char c) {
    return c <= ' ' || (c >= 0x85 && (c == 0x85 || Character.isSpaceChar(c)));
  }
}
