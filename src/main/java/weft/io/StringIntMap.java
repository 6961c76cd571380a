package weft.io;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.WeftException;

/**
 * A map from pieces of strings to integers. A look-up allocates nothing and touches two places in
 * memory, where a {@code HashMap} touches five.
 */
final class StringIntMap {
  static final int ABSENT = Integer.MIN_VALUE;

  /** An entry is its value and its length, two chars each, and then its key. */
  private static final int KEY_OFFSET = 4;

  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** Open addressing. A slot holds a key's hash above its entry's position; 0 is a free slot. */
  private long[] slots = new long[1 << 10];

  private char[] entries = new char[1 << 12];
  private int end = 1;
  private int size;

  int size() {
    return size;
  }

  /** The value of {@code text.substring(from, to)}, or {@link #ABSENT}. */
  int get(String text, int from, int to) {
    int hash = hash(text, from, to);
    int mask = slots.length - 1;
    for (int index = hash & mask; slots[index] != 0; index = (index + 1) & mask) {
      long slot = slots[index];
      if ((int) (slot >>> 32) == hash && holds((int) slot, text, from, to)) {
        return intAt((int) slot);
      }
    }
    return ABSENT;
  }

  /** Adds a key that is absent. */
  void put(String key, int value) {
    long newEnd = (long) end + KEY_OFFSET + key.length();
    if (newEnd > entries.length) {
      WeftException.require(
          newEnd <= Csr.MOST_ENTRIES, "the distinct ids or words pass 2 billion characters");
      entries = Arrays.copyOf(entries, (int) Math.min(Csr.MOST_ENTRIES, newEnd * 3 / 2));
    }
    setInt(end, value);
    setInt(end + 2, key.length());
    key.getChars(0, key.length(), entries, end + KEY_OFFSET);
    insert((long) hash(key, 0, key.length()) << 32 | end);
    end = (int) newEnd;
    if (++size > slots.length / 2) {
      grow();
    }
  }

  void clear() {
    Arrays.fill(slots, 0);
    end = 1;
    size = 0;
  }

  private void grow() {
    long[] old = slots;
    slots = new long[2 * old.length];
    for (long slot : old) {
      if (slot != 0) {
        insert(slot);
      }
    }
  }

  private void insert(long slot) {
    int mask = slots.length - 1;
    int index = (int) (slot >>> 32) & mask;
    while (slots[index] != 0) {
      index = (index + 1) & mask;
    }
    slots[index] = slot;
  }

  private boolean holds(int entry, String text, int from, int to) {
    if (intAt(entry + 2) != to - from) {
      return false;
    }
    for (int i = from, at = entry + KEY_OFFSET; i < to; i++, at++) {
      if (entries[at] != text.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  private int intAt(int position) {
    return entries[position] << 16 | entries[position + 1];
  }

  private void setInt(int position, int value) {
    entries[position] = (char) (value >>> 16);
    entries[position + 1] = (char) value;
  }

  private static int hash(String text, int from, int to) {
    long hash = 1;
    for (int i = from; i < to; i++) {
      hash = (hash + text.charAt(i)) * GOLDEN_RATIO;
    }
    return (int) (((hash ^ (hash >>> 32)) * GOLDEN_RATIO) >>> 32);
  }
}
