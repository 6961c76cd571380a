package weft.io;

import java.util.Arrays;

/** A list of integers that never fall, such as line numbers, in about two bits each. */
final class RisingInts {
  /** Value {@code v} at index {@code i} sets bit {@code v + i}. */
  private long[] bits = new long[16];

  private int size;

  void add(int value) {
    long bit = (long) value + size++;
    int word = (int) (bit >>> 6);
    if (word >= bits.length) {
      bits = Arrays.copyOf(bits, 2 * word);
    }
    bits[word] |= 1L << bit;
  }

  /** Takes time in proportion to the value and the index. */
  int get(int index) {
    int word = 0;
    int left = index;
    for (; Long.bitCount(bits[word]) <= left; word++) {
      left -= Long.bitCount(bits[word]);
    }
    int place = Long.numberOfTrailingZeros(Long.expand(1L << left, bits[word]));
    return (int) (64L * word + place - index);
  }
}
