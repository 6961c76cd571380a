package weft.compute.cpu;

import static weft.compute.LinearAlgebra.LEAST_FACTOR;
import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import weft.compute.TrainingOps.Adam;

/** Loops that treat each value alone. Arrays must have room up to the next whole vector. */
final class ValueLoops {
  /** Adding this to a small float rounds it, and leaves the integer in the sum's low bits. */
  private static final float ROUNDER = 0x1.8p23f;

  private static final int ROUNDER_BITS = Float.floatToRawIntBits(ROUNDER);
  private static final int ROOT_HALF_BITS = Float.floatToRawIntBits(0.70710677f);
  private static final float LN_2 = 0.6931472f;

  /** Smaller exponentials count for nothing, and their products would be slow denormals. */
  private static final float LARGEST_EXPONENT = 40;

  /** Past this, tanh is 1 in float32. */
  private static final float TANH_SATURATION = 9;

  private ValueLoops() {}

  /** out[to + i] = a x[from + i] + b y[from + i], for whole vectors. */
  static void combine(
      float a, float[] x, float b, float[] y, int from, int count, float[] out, int to) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector.fromArray(FLOATS, x, from + i)
          .mul(a)
          .add(FloatVector.fromArray(FLOATS, y, from + i).mul(b))
          .intoArray(out, to + i);
    }
  }

  /** Bit i tells whether value i of {@code count}, from 1 to 64, is above the threshold. */
  static long above(long values, int count, float threshold) {
    long bits = 0;
    for (int i = 0; i < count; i += LANES) {
      FloatVector x =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, values + (long) i * Float.BYTES, ORDER);
      bits |= x.compare(VectorOperators.GT, threshold).toLong() << i;
    }
    return bits & (-1L >>> (Long.SIZE - count));
  }

  /** out[i] = exp(−|in[i]|), as a power of two times a Taylor series. */
  static void decay(float[] in, float[] out, int count) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector x = FloatVector.fromArray(FLOATS, in, i).abs().min(LARGEST_EXPONENT);
      FloatVector rounded = x.mul(-1 / LN_2).add(ROUNDER);
      FloatVector r = rounded.sub(ROUNDER).mul(-LN_2).sub(x);
      FloatVector series = r.mul(1f / 720).add(1f / 120).mul(r).add(1f / 24).mul(r).add(1f / 6);
      series = series.mul(r).add(0.5f).mul(r).add(1).mul(r).add(1);
      series
          .reinterpretAsInts()
          .add(rounded.reinterpretAsInts().lanewise(VectorOperators.LSHL, 23))
          .reinterpretAsFloats()
          .intoArray(out, i);
    }
  }

  /**
   * The logistic loss of scored pairs. A positive weight pulls its pair together and a negative one
   * pushes it apart. Each weight is replaced by the loss's slope at its score, and the loss is
   * added to the lanes of {@code loss}.
   *
   * @param decays {@link #decay} of the scores
   * @param centre 0 for the whole loss, or a half to leave out its linear part
   */
  static void logisticSlopes(
      float[] scores, float[] decays, float[] weights, int count, float centre, float[] loss) {
    for (int i = 0; i < count; i += LANES) {
      FloatVector weight = FloatVector.fromArray(FLOATS, weights, i);
      FloatVector decay = FloatVector.fromArray(FLOATS, decays, i);
      FloatVector margin = FloatVector.fromArray(FLOATS, scores, i).mul(weight);
      FloatVector missed = decay.blend(1, margin.lt(0)).div(decay.add(1));
      missed.sub(centre).mul(weight).neg().intoArray(weights, i);
      // ln(1 + decay) = 2 atanh(s), with s at most a third.
      FloatVector s = decay.div(decay.add(2));
      FloatVector s2 = s.mul(s);
      FloatVector log =
          s2.mul(2f / 9).add(2f / 7).mul(s2).add(2f / 5).mul(s2).add(2f / 3).mul(s2).add(2).mul(s);
      log.mul(weight.abs())
          .sub(margin.min(0))
          .add(margin.mul(centre))
          .add(FloatVector.fromArray(FLOATS, loss, 0))
          .intoArray(loss, 0);
    }
  }

  /** Lists one vector from each of some rows, plus the bias, and gives its lanes their weights. */
  static void readStrip(
      long strip,
      long down,
      int count,
      long bias,
      float[] laneWeights,
      float[] values,
      float[] weights) {
    for (int i = 0; i < count; i += LANES, strip += down) {
      FloatVector.fromMemorySegment(FLOATS, MEMORY, strip, ORDER)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, bias, ORDER))
          .intoArray(values, i);
      FloatVector.fromArray(FLOATS, laneWeights, 0).intoArray(weights, i);
    }
  }

  /** Puts listed vectors back into their rows, and writes their sum. */
  static void writeStrip(float[] values, int count, long strip, long down, long sum) {
    FloatVector total = FloatVector.zero(FLOATS);
    for (int i = 0; i < count; i += LANES, strip += down) {
      FloatVector x = FloatVector.fromArray(FLOATS, values, i);
      x.intoMemorySegment(MEMORY, strip, ORDER);
      total = total.add(x);
    }
    total.intoMemorySegment(MEMORY, sum, ORDER);
  }

  /** In place: Lambert's fraction p / q for the half angle, then the doubling formula. */
  static void tanh(long values, long bytes) {
    for (long at = values; at < values + bytes; at += VECTOR_BYTES) {
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, MEMORY, at, ORDER);
      x = x.max(-TANH_SATURATION).min(TANH_SATURATION).mul(0.5f);
      FloatVector x2 = x.mul(x);
      FloatVector p = x2.add(378).mul(x2).add(17325).mul(x2).add(135135).mul(x);
      FloatVector q = x2.mul(28).add(3150).mul(x2).add(62370).mul(x2).add(135135);
      p.add(p).mul(q).div(p.mul(p).add(q.mul(q))).intoMemorySegment(MEMORY, at, ORDER);
    }
  }

  static void multiplyByRatio(long values, long numerator, long denominator, long bytes) {
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector above = FloatVector.fromMemorySegment(FLOATS, MEMORY, numerator + at, ORDER);
      FloatVector below = FloatVector.fromMemorySegment(FLOATS, MEMORY, denominator + at, ORDER);
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, MEMORY, values + at, ORDER);
      x = x.mul(above).div(below.max(LEAST_FACTOR * LEAST_FACTOR));
      x.max(LEAST_FACTOR)
          .blend(0, x.compare(VectorOperators.LE, 0))
          .intoMemorySegment(MEMORY, values + at, ORDER);
    }
  }

  /** In place: with x = 2^e m and m within √2 of 1, ln x = e ln 2 + 2 atanh((m − 1) / (m + 1)). */
  static void positiveLog(long values, long bytes) {
    for (long at = values; at < values + bytes; at += VECTOR_BYTES) {
      IntVector bits =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, at, ORDER).max(1).reinterpretAsInts();
      IntVector e = bits.sub(ROOT_HALF_BITS).lanewise(VectorOperators.ASHR, 23);
      FloatVector m = bits.sub(e.lanewise(VectorOperators.LSHL, 23)).reinterpretAsFloats();
      FloatVector s = m.sub(1).div(m.add(1));
      FloatVector s2 = s.mul(s);
      FloatVector log = s2.mul(2f / 7).add(2f / 5).mul(s2).add(2f / 3).mul(s2).add(2).mul(s);
      FloatVector exponent = e.add(ROUNDER_BITS).reinterpretAsFloats().sub(ROUNDER);
      exponent.mul(LN_2).add(log).intoMemorySegment(MEMORY, at, ORDER);
    }
  }

  static void tanhBackward(long activated, long gradient, long bytes) {
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector y = FloatVector.fromMemorySegment(FLOATS, MEMORY, activated + at, ORDER);
      FloatVector g = FloatVector.fromMemorySegment(FLOATS, MEMORY, gradient + at, ORDER);
      g.sub(g.mul(y).mul(y)).intoMemorySegment(MEMORY, gradient + at, ORDER);
    }
  }

  /** {@code rate} and {@code epsilon} carry the step's bias corrections. */
  static void adam(
      long values, long gradient, long mean, long square, long bytes, float rate, float epsilon) {
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector g = FloatVector.fromMemorySegment(FLOATS, MEMORY, gradient + at, ORDER);
      FloatVector m = FloatVector.fromMemorySegment(FLOATS, MEMORY, mean + at, ORDER);
      FloatVector v = FloatVector.fromMemorySegment(FLOATS, MEMORY, square + at, ORDER);
      m = m.add(g.sub(m).mul(1 - Adam.MEAN_DECAY));
      v = v.add(g.mul(g).sub(v).mul(1 - Adam.SQUARE_DECAY));
      m.intoMemorySegment(MEMORY, mean + at, ORDER);
      v.intoMemorySegment(MEMORY, square + at, ORDER);
      FloatVector.fromMemorySegment(FLOATS, MEMORY, values + at, ORDER)
          .sub(m.mul(rate).div(v.sqrt().add(epsilon)))
          .intoMemorySegment(MEMORY, values + at, ORDER);
    }
  }
}
