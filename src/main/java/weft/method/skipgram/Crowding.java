package weft.method.skipgram;

import java.util.Arrays;
import weft.core.Seed;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;

/**
 * Keeps steps that do not see each other from overshooting together. The work in flight is bound by
 * the table's size and the run's length, and a row that would still be in many tiles at once takes
 * shorter steps. The rule is the same on every device, so they give the same quality.
 */
record Crowding(int inFlight, float[] damping) {
  private static final int ROWS_PER_SEQUENCE = 32;

  /** A damped row learns as much as one that takes a full step each turn, so turns must be many. */
  private static final int FEWEST_TURNS = 1 << 14;

  /** More warps than any card runs at once. */
  private static final int MOST_IN_FLIGHT = 4096;

  /** The places to count for each input in flight, which finds the hubs well enough. */
  private static final int SAMPLED = 64;

  private static final int BATCH = 64;

  /**
   * Finds the hubs from a sample of the sequences.
   *
   * @param safe how many of the inputs in flight one row may be, at full steps
   */
  static Crowding of(Sampler sampler, long sequences, double[] noise, double safe, Seed seed) {
    Sequences drawn = Sequences.roomFor(sampler, BATCH);
    sampler.draw(seed, 0, drawn);
    long tiles =
        Arrays.stream(drawn.lengths()).map(length -> Tile.count(length, sampler.window())).sum()
            * sequences
            / BATCH;
    int inFlight =
        Math.clamp(
            Math.min(sampler.rows() / ROWS_PER_SEQUENCE, tiles / FEWEST_TURNS), 1, MOST_IN_FLIGHT);
    int inputs = inFlight * Tile.INPUTS;
    int[] counts = new int[sampler.rows()];
    int total = 0;
    for (long first = 0; first < sequences && total < SAMPLED * inputs; first += BATCH) {
      sampler.draw(seed, first, drawn);
      for (int sequence = 0; sequence < BATCH; sequence++) {
        int length = sampler.window() == 0 ? 2 * Tile.INPUTS : drawn.lengths()[sequence];
        for (int place = 0; place < length; place++) {
          counts[drawn.places()[sequence * drawn.room() + place]]++;
        }
        total += length;
      }
    }
    // A row also meets itself in the pools of tiles.
    double perMass = total / Arrays.stream(noise).sum();
    Arrays.setAll(counts, row -> Math.max(counts[row], (int) (noise[row] * perMass)));
    double allowed = safe * Math.max(1, total) / inputs;
    boolean crowded = Arrays.stream(counts).anyMatch(count -> count > allowed);
    float[] damping = new float[crowded ? counts.length : 0];
    for (int row = 0; row < damping.length; row++) {
      damping[row] = (float) Math.min(1, allowed / counts[row]);
    }
    return new Crowding(inFlight, damping);
  }
}
