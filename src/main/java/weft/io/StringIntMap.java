package weft.io;

import java.util.Arrays;
import weft.core.WeftException;

/**
 * A map from strings to integers. It holds no object for a key, and a look-up touches two places in
 * memory, where a {@code HashMap} touches five.
 */
final class StringIntMap {
  static final int ABSENT = Integer.MIN_VALUE;

  private static final int MOST_SLOTS = 1 << 30;
  private static final int NONE = -1;

  private final Keys keys;

  /** Open addressing. A slot holds a key's hash above its position plus one; 0 is a free slot. */
  private long[] slots;

  private int size;

  StringIntMap() {
    this(new Keys(), new long[1 << 10], 0);
  }

  private StringIntMap(Keys keys, long[] slots, int size) {
    this.keys = keys;
    this.slots = slots;
    this.size = size;
  }

  /**
   * The entries so far, which other threads may look up while more are put here. That is safe since
   * a slot is written only once, and a snapshot passes over those that name later keys.
   */
  StringIntMap snapshot() {
    return new StringIntMap(keys.snapshot(), slots, size);
  }

  int size() {
    return size;
  }

  Keys keys() {
    return keys;
  }

  /** The value of one of the {@code asked} keys, or {@link #ABSENT}. */
  int get(Keys asked, int key, int hash) {
    int mask = slots.length - 1;
    long slot;
    for (int index = hash & mask; (slot = slots[index]) != 0; index = (index + 1) & mask) {
      int known = candidate(slot, hash);
      if (known != NONE && keys.matches(known, asked, key)) {
        return keys.value(known);
      }
    }
    return ABSENT;
  }

  /**
   * Brings into the cache what looking up some hashes will read. The loops that miss have no
   * branches, so their misses overlap. The result only keeps the compiler from dropping them.
   */
  int prefetch(int[] hashes, int from, int to, int[] scratch) {
    int mask = slots.length - 1;
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += (int) slots[hashes[i] & mask] + (int) slots[(hashes[i] + 2) & mask];
    }
    for (int i = from; i < to; i++) {
      int index = hashes[i] & mask;
      long slot;
      while ((slot = slots[index]) != 0 && (int) (slot >>> 32) != hashes[i]) {
        index = (index + 1) & mask;
      }
      scratch[i - from] = Math.max(0, candidate(slot, hashes[i]));
    }
    for (int i = 0; i < to - from; i++) {
      sum += keys.touch(scratch[i]);
    }
    return sum;
  }

  /** Adds a key that is absent, and gives its position among the {@link #keys}. */
  int put(Keys asked, int key, int hash, int value) {
    int position = keys.add(asked, key, value);
    insert((long) hash << 32 | (position + 1));
    if (++size > slots.length / 8 * 5) {
      grow();
    }
    return position;
  }

  void clear() {
    Arrays.fill(slots, 0);
    keys.clear();
    size = 0;
  }

  private int candidate(long slot, int hash) {
    int position = (int) slot - 1;
    return (int) (slot >>> 32) == hash && position < keys.end() ? position : NONE;
  }

  private void grow() {
    WeftException.require(slots.length < MOST_SLOTS, "there are over %,d ids or words", size - 1);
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
}
