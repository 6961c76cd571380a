package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import weft.core.Csr;
import weft.core.WeftException;

/**
 * Strings packed into one array, where they are hashed and compared eight characters at a time. A
 * key is known by its position. It is a head, which holds its length and a value, and then its
 * characters: a byte each if all are Latin-1, and else two.
 */
final class Keys {
  /** Keys are added faster from an array that goes on for so many characters behind them. */
  static final int SLACK = Long.BYTES;

  /** Unknown to whoever wrote the input, so no file can make its keys collide. */
  private static final long SEED = ThreadLocalRandom.current().nextLong();

  private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

  private long[] words;
  private int end;
  private char[] scratch = {};

  Keys() {
    this(new long[16], 0);
  }

  private Keys(long[] words, int end) {
    this.words = words;
    this.end = end;
  }

  /** The keys so far, which other threads may read while more are added here. */
  Keys snapshot() {
    return new Keys(words, end);
  }

  /** The position that the next key will have. */
  int end() {
    return end;
  }

  void clear() {
    end = 0;
  }

  /** Forgets a key and all later ones. */
  void cutAt(int key) {
    end = key;
  }

  /** Gives the key's position. */
  int add(String text) {
    if (text.length() + SLACK > scratch.length) {
      scratch = new char[text.length() + SLACK];
    }
    text.getChars(0, text.length(), scratch, 0);
    return add(scratch, 0, text.length());
  }

  int add(char[] text, int from, int to) {
    int key = end;
    reserve(2 + (to - from) / 4);
    int shape = (to - from) << 1;
    if (!packQuickly(text, from, to) && pack(text, from, to, Byte.SIZE) > 0xFF) {
      int _ = pack(text, from, to, Character.SIZE);
      shape |= 1;
    }
    words[key] = shape;
    end += size(shape);
    return key;
  }

  /** Adds a copy of another's key with a value, and gives its position. */
  int add(Keys others, int other, int value) {
    int key = end;
    int shape = others.shape(other);
    int size = size(shape);
    reserve(size);
    words[key] = (long) value << 32 | shape;
    System.arraycopy(others.words, other + 1, words, key + 1, size - 1);
    end += size;
    return key;
  }

  int value(int key) {
    return (int) (words[key] >> 32);
  }

  /** Loads the start of a key, which may lie across two cache lines. */
  int touch(int key) {
    return (int) (words[key] + words[Math.min(key + 3, words.length - 1)]);
  }

  int hash(int key) {
    int shape = shape(key);
    long hash = SEED * (2L * shape + 1);
    for (int at = key + 1, stop = key + size(shape); at < stop; at++) {
      hash = mix(hash ^ words[at]) + SEED;
    }
    return (int) mix(hash);
  }

  boolean matches(int key, Keys others, int other) {
    int shape = shape(key);
    if (shape != others.shape(other)) {
      return false;
    }
    for (int i = size(shape) - 1; i > 0; i--) {
      if (words[key + i] != others.words[other + i]) {
        return false;
      }
    }
    return true;
  }

  String text(int key) {
    int length = shape(key) >> 1;
    if ((shape(key) & 1) == 0) {
      byte[] bytes = new byte[length];
      for (int i = 0; i < length; i++) {
        bytes[i] = (byte) (words[key + 1 + i / 8] >> (i % 8 * Byte.SIZE));
      }
      return new String(bytes, ISO_8859_1);
    }
    char[] chars = new char[length];
    for (int i = 0; i < length; i++) {
      chars[i] = (char) (words[key + 1 + i / 4] >> (i % 4 * Character.SIZE));
    }
    return new String(chars);
  }

  /** Twice the length, plus one if a character takes two bytes. */
  private int shape(int key) {
    return (int) words[key];
  }

  private static int size(int shape) {
    return 1 + (((shape >> 1 << (shape & 1)) + 7) >>> 3);
  }

  /** Packs whole words, since a loop over letters ends unpredictably. All must be Latin-1. */
  private boolean packQuickly(char[] text, int from, int to) {
    if (from == to || to + SLACK > text.length) {
      return false;
    }
    int union = 0;
    int at = end;
    for (int i = from; i < to; i += Long.BYTES) {
      long word = 0;
      for (int letter = 0; letter < Long.BYTES; letter++) {
        union |= text[i + letter];
        word |= (long) text[i + letter] << (Byte.SIZE * letter);
      }
      words[++at] = word;
    }
    words[at] &= -1L >>> (Byte.SIZE * (from - to));
    return union <= 0xFF;
  }

  /** Writes the characters behind the next head, and gives the union of their bits. */
  private int pack(char[] text, int from, int to, int bits) {
    int union = 0;
    int at = end + 1;
    long word = 0;
    int shift = 0;
    for (int i = from; i < to; i++) {
      char c = text[i];
      union |= c;
      word |= (long) c << shift;
      shift += bits;
      if (shift == Long.SIZE) {
        words[at++] = word;
        word = 0;
        shift = 0;
      }
    }
    words[at] = word;
    return union;
  }

  private void reserve(int count) {
    long needed = (long) end + count;
    if (needed > words.length) {
      WeftException.require(needed <= Csr.MOST_ENTRIES, "the distinct ids or words pass 16 GB");
      words = Arrays.copyOf(words, (int) Math.min(Csr.MOST_ENTRIES, needed * 3 / 2));
    }
  }

  private static long mix(long bits) {
    return Math.unsignedMultiplyHigh(bits, MULTIPLIER) ^ (bits * MULTIPLIER);
  }
}
