package weft.core;

/**
 * A counter-based random stream (SplitMix64): draw {@code i} depends on the key and on {@code i}
 * alone, so any thread on any device can make it. {@code kernels/random.cuh} is its CUDA twin.
 */
public record Seed(long key) {
  private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  public static Seed of(long userSeed) {
    return new Seed(mix(userSeed + GOLDEN_GAMMA));
  }

  /** An independent stream for one purpose. */
  public Seed child(String purpose) {
    return child(purpose.hashCode());
  }

  /** One of many independent streams. */
  public Seed child(long index) {
    return new Seed(mix(~bits(index)));
  }

  public long bits(long counter) {
    return mix(key + (counter + 1) * GOLDEN_GAMMA);
  }

  /** Uniform in [0, 1), in steps of 2^-24. */
  public float uniform(long counter) {
    return (float) (bits(counter) >>> 40) * 0x1p-24f;
  }

  /** Uniform in [0, bound). */
  public int below(long counter, int bound) {
    return (int) Math.unsignedMultiplyHigh(bits(counter), bound);
  }

  /** The numbers below {@code count} in random order. */
  public int[] permutation(int count) {
    int[] order = new int[count];
    for (int i = 0; i < count; i++) {
      int other = below(i, i + 1);
      order[i] = order[other];
      order[other] = i;
    }
    return order;
  }

  private static long mix(long z) {
    z = (z ^ (z >>> 30)) * 0xBF58476D1CE4E5B9L;
    z = (z ^ (z >>> 27)) * 0x94D049BB133111EBL;
    return z ^ (z >>> 31);
  }
}
