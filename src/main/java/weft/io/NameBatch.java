package weft.io;

import java.nio.CharBuffer;
import java.util.Arrays;

/**
 * Names that are numbered together. In a large table nearly every look-up misses the cache, and
 * only a batch lets those misses overlap.
 */
final class NameBatch {
  /** A batch of this size is worth numbering. */
  static final int FULL = 4096;

  /** So many look-ups' cache lines stay in the nearest cache. */
  private static final int STRIDE = 128;

  private final Keys keys = new Keys();
  private int[] positions = new int[STRIDE];
  private int[] numbers = new int[STRIDE];
  private int size;

  /** The names that have no number yet: their indices here, and their hashes. */
  private int[] open = new int[STRIDE];

  private int[] hashes = new int[STRIDE];
  private int opened;

  private final int[] scratch = new int[STRIDE];

  @SuppressWarnings("UnusedVariable") // See StringIntMap.prefetch.
  private int prefetched;

  /** Gives the index by which to {@link #get} its number. */
  int add(String name) {
    return append(keys.add(name));
  }

  int add(CharBuffer name) {
    return add(name.array(), name.position(), name.limit());
  }

  int add(char[] text, int from, int to) {
    return append(keys.add(text, from, to));
  }

  /** Drops the last name if an earlier one equals it, and gives the index that stands for it. */
  int mergeLast(int earlier) {
    int last = size - 1;
    if (earlier >= last || !keys.matches(positions[earlier], keys, positions[last])) {
      return last;
    }
    keys.cutAt(positions[last]);
    size--;
    opened--;
    return earlier;
  }

  int size() {
    return size;
  }

  void clear() {
    keys.clear();
    size = 0;
    opened = 0;
  }

  /** Settles the names that {@code known} has, which leaves less for {@link #number}. */
  void lookUp(StringIntMap known) {
    int left = 0;
    for (int i = 0; i < opened; i++) {
      prefetch(known, i);
      int name = open[i];
      numbers[name] = known.get(keys, positions[name], hashes[i]);
      if (numbers[name] == StringIntMap.ABSENT) {
        hashes[left] = hashes[i];
        open[left++] = name;
      }
    }
    opened = left;
  }

  /** Gives every name its number, and new names the next ones. */
  void number(Numbering numbering) {
    for (int i = 0; i < opened; i++) {
      prefetch(numbering.numbers(), i);
      numbers[open[i]] = numbering.numberOf(keys, positions[open[i]], hashes[i]);
    }
    opened = 0;
  }

  /** After a {@link #lookUp} alone, it may be {@link StringIntMap#ABSENT}. */
  int get(int index) {
    return numbers[index];
  }

  private int append(int key) {
    if (size == positions.length) {
      positions = Arrays.copyOf(positions, 2 * size);
      numbers = Arrays.copyOf(numbers, 2 * size);
      open = Arrays.copyOf(open, 2 * size);
      hashes = Arrays.copyOf(hashes, 2 * size);
    }
    positions[size] = key;
    hashes[opened] = keys.hash(positions[size]);
    open[opened++] = size;
    return size++;
  }

  private void prefetch(StringIntMap map, int next) {
    if (next % STRIDE == 0) {
      prefetched += map.prefetch(hashes, next, Math.min(opened, next + STRIDE), scratch);
    }
  }
}
