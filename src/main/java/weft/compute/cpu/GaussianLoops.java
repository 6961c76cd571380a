package weft.compute.cpu;

import static weft.compute.GaussianOps.VARIANCE_FLOOR;
import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;

/**
 * The vector loops of the Gaussian sweep. A node's sums are three rows in a run: the pull Σ k (μ_j
 * − μ_i), the weight Σ k and the spread Σ a (μ_j − μ_i)².
 */
final class GaussianLoops {
  static final int SUM_ROWS = 3;

  /** The addresses of a table of means and of its variances. */
  record Tables(long means, long variances) {}

  private GaussianLoops() {}

  /** Adds the terms of one link to {@code sums}. Both nodes are given by their rows' offsets. */
  static void addLink(Tables now, long own, long other, float share, long sums, long rowBytes) {
    long mean = now.means + own;
    long variance = now.variances + own;
    long otherMean = now.means + other;
    long otherVariance = now.variances + other;
    long weights = sums + rowBytes;
    long spreads = weights + rowBytes;
    for (long at = 0; at < rowBytes; at += VECTOR_BYTES) {
      FloatVector gap =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, otherMean + at, ORDER)
              .sub(FloatVector.fromMemorySegment(FLOATS, MEMORY, mean + at, ORDER));
      FloatVector above = FloatVector.fromMemorySegment(FLOATS, MEMORY, variance + at, ORDER);
      FloatVector below = FloatVector.fromMemorySegment(FLOATS, MEMORY, otherVariance + at, ORDER);
      FloatVector k = above.add(VARIANCE_FLOOR).div(below.add(VARIANCE_FLOOR)).add(1).mul(share);
      k.mul(gap)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, sums + at, ORDER))
          .intoMemorySegment(MEMORY, sums + at, ORDER);
      k.add(FloatVector.fromMemorySegment(FLOATS, MEMORY, weights + at, ORDER))
          .intoMemorySegment(MEMORY, weights + at, ORDER);
      gap.mul(gap)
          .mul(share)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, spreads + at, ORDER))
          .intoMemorySegment(MEMORY, spreads + at, ORDER);
    }
  }

  /** Adds the text's terms to a node's sums, and writes its rows of {@code next}. */
  static void move(
      Tables texts,
      Tables now,
      long own,
      float textShare,
      long sums,
      long rowBytes,
      float rate,
      Tables next) {
    long pulls = sums - own;
    long weights = pulls + rowBytes;
    long spreads = weights + rowBytes;
    for (long at = own; at < own + rowBytes; at += VECTOR_BYTES) {
      FloatVector mean = FloatVector.fromMemorySegment(FLOATS, MEMORY, now.means + at, ORDER);
      FloatVector gap =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, texts.means + at, ORDER).sub(mean);
      gap.mul(textShare)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, pulls + at, ORDER))
          .div(FloatVector.fromMemorySegment(FLOATS, MEMORY, weights + at, ORDER).add(textShare))
          .mul(rate)
          .add(mean)
          .intoMemorySegment(MEMORY, next.means + at, ORDER);
      FloatVector kept = FloatVector.fromMemorySegment(FLOATS, MEMORY, now.variances + at, ORDER);
      gap.mul(gap)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, texts.variances + at, ORDER))
          .mul(textShare)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, spreads + at, ORDER))
          .mul(rate)
          .add(kept.mul(1 - rate))
          .intoMemorySegment(MEMORY, next.variances + at, ORDER);
    }
  }
}
