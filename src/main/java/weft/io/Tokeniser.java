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
  private static final int STRETCH = 1024;

  private final Analyser analyser;
  private final Vocabulary vocabulary;
  private final boolean dropsPunctuation;

  /** A chunk's only word, or the complement of its place in {@link #phrases}. */
  private final StringIntMap memo = new StringIntMap();

  private final NameBatch chunks = new NameBatch();
  private final Keys asked = new Keys();
  private char[] chars = {};

  /** Where each chunk in a stretch of the text starts, and where it ends. */
  private final int[] borders = new int[STRETCH + 3];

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
    if (length + Keys.SLACK > chars.length) {
      chars = new char[length + Keys.SLACK];
    }
    text.getChars(0, length, chars, 0);
    chars[length] = ' ';
    for (int from = 0, to; from < length; from = to) {
      to = Math.min(length, from + STRETCH);
      while (!isSpace(chars[to])) {
        to++;
      }
      addChunks(findBorders(from, to), tokens);
    }
  }

  /** Gives their count. No branch could predict where a word ends, so there is none. */
  private int findBorders(int from, int lastSpace) {
    int count = 0;
    for (int at = from; at <= lastSpace; at++) {
      borders[count] = at;
      count += (count ^ isFilled(chars[at])) & 1;
    }
    return count;
  }

  private void addChunks(int borderCount, IntList tokens) {
    if (memo.size() >= MOST_CHUNKS) {
      memo.clear();
      phrases.clear();
    }
    chunks.clear();
    for (int border = 0; border < borderCount; border += 2) {
      // "word," and "word." share the memo's entry for "word".
      borders[border + 1] -= dropsPunctuation && isStop(chars[borders[border + 1] - 1]) ? 1 : 0;
      int from = borders[border];
      // One character too many keeps a long chunk from matching any in the memo.
      int _ = chunks.add(chars, from, Math.min(borders[border + 1], from + LONGEST_CHUNK + 1));
    }
    chunks.lookUp(memo);
    for (int chunk = 0; chunk < chunks.size(); chunk++) {
      int known = chunks.get(chunk);
      if (known == StringIntMap.ABSENT) {
        addUnknown(borders[2 * chunk], borders[2 * chunk + 1], tokens);
      } else {
        addKnown(known, tokens);
      }
    }
  }

  private void addKnown(int known, IntList tokens) {
    if (known >= 0) {
      tokens.add(known);
      return;
    }
    for (int i = 1; i <= phrases.get(~known); i++) {
      tokens.add(phrases.get(~known + i));
    }
  }

  private void addUnknown(int from, int to, IntList tokens) {
    int start = tokens.size();
    if (to > from) {
      analyse(new String(chars, from, to - from), tokens);
    }
    if (to - from <= LONGEST_CHUNK) {
      asked.clear();
      remember(asked.add(chars, from, to), tokens, start);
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
    int hash = asked.hash(key);
    if (memo.get(asked, key, hash) != StringIntMap.ABSENT) {
      return;
    }
    int words = tokens.size() - start;
    int _ = memo.put(asked, key, hash, words == 1 ? tokens.get(start) : ~phrases.size());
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
    return isFilled(c) == 0;
  }

  /** 0 for white space, and else 1. */
  private static int isFilled(char c) {
    if (c >= 0x85) {
      return c == 0x85 || Character.isSpaceChar(c) ? 0 : 1;
    }
    return (' ' - c) >>> 31;
  }
}
