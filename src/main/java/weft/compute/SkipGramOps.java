package weft.compute;

import weft.core.AliasTable;
import weft.core.Seed;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;

/**
 * The skip-gram engine: it draws sequences, scores them {@link Tile} by tile and updates the tables
 * without locks, all in one pass.
 *
 * <p>A pair (i, j) of weight w costs w (−ln σ(x_i·y_j) − K E ln σ(−x_i·y_z)) over noise rows z. If
 * its sampler gives it a label l, it costs w ((x_i·y_j − l)² + K E (x_i·y_z)²) instead. A tile
 * estimates the mean E from one pool of noise rows, which all its inputs share.
 */
public interface SkipGramOps {
  /** A pool serves this many tiles of a sequence in a row, and so stays in cache. */
  int TILES_PER_POOL = 5;

  /** Where a card trains block by block, the host holds this many pairs for each row. */
  int HELD_PAIRS_PER_ROW = 80;

  SkipGram skipGram(Plan plan);

  /**
   * What the engine trains on.
   *
   * @param negatives K
   * @param pool the noise rows that a tile draws
   * @param repeats how often a row may be an input of one tile; past that, the tile's weights fall
   *     in proportion
   * @param damping what multiplies each row's steps; empty if that is 1 for all
   * @param inFlight the most sequences to train at once
   */
  record Plan(
      Sampler sampler,
      AliasTable noise,
      float negatives,
      int pool,
      float repeats,
      float[] damping,
      int inFlight,
      Seed seed) {
    public Plan {
      Shapes.require(noise.keep().length == sampler.rows(), "the noise has other rows");
      Shapes.require(damping.length == 0 || damping.length == sampler.rows(), "a wrong damping");
      Shapes.require(pool > 0 && inFlight > 0, "there is nothing to train");
    }

    public Seed sequenceSeed() {
      return seed.child("sequences");
    }

    public Seed noiseSeed() {
      return seed.child("noise");
    }

    /** The row in one place of one tile's pool, given the noise seed's child for the sequence. */
    public int noiseRow(Seed ofSequence, int tile, int place) {
      return noise.draw(ofSequence, (long) (tile / TILES_PER_POOL) * pool + place);
    }
  }

  /** The vectors x and y, which may be one matrix. */
  record Tables(Matrix inputs, Matrix targets) {}

  /** The summed weight of some pairs, and their summed loss. */
  record Tally(double pairs, double loss) {
    public Tally plus(Tally other) {
      return new Tally(pairs + other.pairs, loss + other.loss);
    }
  }

  /** A plan made ready on a device. */
  interface SkipGram {
    /**
     * Steps down the gradient of {@code count} sequences. The gradient is taken at {@code read} and
     * the steps are added to {@code written}: for training, the same tables.
     */
    Tally train(long first, int count, float rate, Tables read, Tables written);

    /**
     * The sequences to train at a time, of {@code all}, where {@code usual} would suit the caller.
     */
    default long round(long usual, long all) {
      return usual;
    }

    /** The sequences that {@link #train} would draw. */
    Sequences draw(long first, int count);
  }
}
