package weft.core.sampling;

import java.util.Arrays;

/**
 * A few drawn sequences.
 *
 * @param places sequence s starts at {@code s * room}
 */
public record Sequences(int room, int[] lengths, int[] places) {
  public static Sequences roomFor(Sampler sampler, int count) {
    return new Sequences(
        sampler.room(), new int[count], new int[Math.multiplyExact(count, sampler.room())]);
  }

  public int count() {
    return lengths.length;
  }

  public int[] get(int sequence) {
    return Arrays.copyOfRange(places, sequence * room, sequence * room + lengths[sequence]);
  }
}
