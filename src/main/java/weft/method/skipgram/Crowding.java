package weft.method.skipgram;

import java.util.Arrays;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;
import weft.core.Seed;

/**
 * Keeps updates that do not see each other from overshooting together. The work in flight is bound
 * by the table's size, and a row that would still be in many tiles at once takes shorter steps. The
 * rule is the same on every device, so they give the same quality.
 */
record Crowding(int inFlight, float[] damping) {
  private static final int ROWS_PER_SEQUENCE = Integer.getInteger("rps", 32);

  /** More warps than any card runs at once. */
  private static final int MOST_IN_FLIGHT = 4096;

  /** The inputs in flight that one row may be at full steps. */
  private static final double MOST_AT_ONCE = Double.parseDouble(System.getProperty("mao", "8"));

  private static final int SAMPLED_PLACES = 1 << 21;

  static Crowding of(Sampler sampler, long sequences, Seed seed) {
    int inFlight = Math.clamp(sampler.rows() / ROWS_PER_SEQUENCE, 1, MOST_IN_FLIGHT);
    Sequences sample =
        Sequences.roomFor(sampler, (int) Math.min(sequences, SAMPLED_PLACES / sampler.room()));
    sampler.draw(seed, 0, sample);
    int[] counts = new int[sampler.rows()];
    int total = 0;
    for (int sequence = 0; sequence < sample.count(); sequence++) {
      int length = sampler.window() == 0 ? 2 * Tile.INPUTS : sample.lengths()[sequence];
      for (int place = 0; place < length; place++) {
        counts[sample.places()[sequence * sample.room() + place]]++;
      }
      total += length;
    }
    double allowed = MOST_AT_ONCE * total / (inFlight * Tile.INPUTS);
    boolean crowded = Arrays.stream(counts).anyMatch(count -> count > allowed);
    float[] damping = new float[crowded ? counts.length : 0];
    for (int row = 0; row < damping.length; row++) {
      damping[row] = (float) Math.min(1, allowed / counts[row]);
    }
    return new Crowding(inFlight, damping);
  }
}
