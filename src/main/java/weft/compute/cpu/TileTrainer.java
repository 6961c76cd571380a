package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static weft.compute.SkipGramOps.TILES_PER_POOL;
import static weft.compute.cpu.Lanes.LANES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.core.sampling.Tile.INPUTS;

import java.util.Arrays;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.Tally;
import weft.compute.StridedMatrix;
import weft.core.Seed;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;

/** One worker's share of a round of skip-gram training. */
final class TileTrainer {
  private static final int CACHE_LINE = 64;

  /** Where a table is read, and how far from there it is written. */
  record Place(StridedMatrix read, long shift) {}

  private final Plan plan;
  private final Place x;
  private final Place y;
  private final float rate;
  private final int window;
  private final int pool;
  private final Scratch pairs = new Scratch(0);
  private final long[] inputs = new long[INPUTS];
  private final float[] inputSteps = new float[INPUTS];
  private final long[] targets;
  private final float[] targetSteps;
  private final float[] sums = new float[INPUTS * LANES];

  /** The weights of a tile's pairs by distance: a target's eight lie side by side. */
  private final float[] byDistance;

  private final float[] pushes = new float[INPUTS];
  private double weight;
  private double loss;

  /** Keeps the compiler from dropping the loads of {@link #touch}. */
  int touched;

  TileTrainer(Plan plan, Place x, Place y, float rate) {
    this.plan = plan;
    this.x = x;
    this.y = y;
    this.rate = rate;
    window = plan.sampler().window();
    pool = plan.pool();
    int most = INPUTS + 2 * window + pool + 1;
    targets = new long[most];
    targetSteps = new float[most];
    pairs.clear(most * INPUTS);
    int centre = window + INPUTS;
    Tile whole = new Tile(0, 2 * centre + 1, 0, 2 * centre + 1, window);
    byDistance = new float[whole.inputs()];
    for (int place = 0; place < byDistance.length; place++) {
      byDistance[place] = whole.weight(place, centre);
    }
  }

  Tally tally() {
    return new Tally(weight, loss);
  }

  void train(Sequences drawn, int sequence, Seed noise) {
    int length = drawn.lengths()[sequence];
    for (int index = 0; index < Tile.count(length, window); index++) {
      Tile tile = Tile.of(index, length, window);
      int start = sequence * drawn.room();
      if (index % TILES_PER_POOL == 0) {
        drawPool(noise, index);
      }
      int count = listRows(tile, drawn.places(), start);
      weigh(tile, count);
      long rowBytes = x.read.rowBytes();
      TileLoops.laneDots(inputs, targets, count, rowBytes, pairs.dots);
      RowLoops.addLanes(pairs.dots, count * INPUTS);
      loss +=
          plan.sampler().isLabelled()
              ? squaredSlopes(count, drawn.places(), start + 2 * INPUTS)
              : pairs.toSlopes(count * INPUTS, 0);
      TileLoops.update(
          inputs,
          inputSteps,
          x.shift,
          targets,
          targetSteps,
          y.shift,
          count,
          rowBytes,
          pairs.weights,
          sums);
    }
  }

  /** The pool comes first among the targets, and stays there from tile to tile. */
  private void drawPool(Seed noise, int tile) {
    for (int place = 0; place < pool; place++) {
      int row = plan.noiseRow(noise, tile, place);
      targets[place] = y.read.row(row);
      targetSteps[place] = step(row);
    }
    touch(targets, 0, pool);
  }

  /** Returns the number of targets. Spare places repeat a row, with no weight. */
  private int listRows(Tile tile, int[] places, int start) {
    for (int i = 0; i < INPUTS; i++) {
      int row = places[start + tile.first() + Math.min(i, tile.inputs() - 1)];
      inputs[i] = x.read.row(row);
      inputSteps[i] = step(row);
    }
    for (int t = 0; t < tile.targets(); t++) {
      int row = places[start + tile.from() + t];
      targets[pool + t] = y.read.row(row);
      targetSteps[pool + t] = step(row);
    }
    int count = pool + tile.targets();
    touch(inputs, 0, INPUTS);
    touch(targets, tile.first() == 0 ? pool : Math.max(pool, count - INPUTS), count);
    targets[count] = targets[0];
    return count + count % 2;
  }

  private float step(int row) {
    return plan.damping().length == 0 ? -rate : -rate * plan.damping()[row];
  }

  /** Java has no prefetch, but loads that wait for nothing miss the cache side by side. */
  private void touch(long[] rows, int from, int to) {
    int sum = 0;
    for (long column = 0; column < x.read.rowBytes(); column += CACHE_LINE) {
      for (int i = from; i < to; i++) {
        sum += MEMORY.get(JAVA_INT_UNALIGNED, rows[i] + column);
      }
    }
    touched += sum;
  }

  /** A pair's weight is positive, and that of an input with a noise row negative. */
  private void weigh(Tile tile, int count) {
    float[] weights = pairs.weights;
    int ahead = window + INPUTS + (window == 0 ? 0 : tile.first() - tile.from());
    float scale = Math.min(1, plan.repeats() / mostRepeats(tile.inputs()));
    Arrays.fill(pushes, 0);
    for (int t = 0; t < tile.targets(); t++) {
      for (int i = 0; i < INPUTS; i++) {
        float pull = i < tile.inputs() ? scale * byDistance[ahead - t + i] : 0;
        weights[(pool + t) * INPUTS + i] = pull;
        pushes[i] += pull;
      }
    }
    for (int i = 0; i < INPUTS; i++) {
      weight += pushes[i];
      pushes[i] *= -plan.negatives() / pool;
    }
    for (int t = 0; t < pool; t++) {
      System.arraycopy(pushes, 0, weights, t * INPUTS, INPUTS);
    }
    Arrays.fill(weights, (pool + tile.targets()) * INPUTS, count * INPUTS, 0);
  }

  private int mostRepeats(int count) {
    int most = 1;
    for (int i = 0; i < count; i++) {
      int repeats = 1;
      for (int j = 0; j < i; j++) {
        repeats += inputs[i] == inputs[j] ? 1 : 0;
      }
      most = Math.max(most, repeats);
    }
    return most;
  }

  private float squaredSlopes(int count, int[] places, int firstLabel) {
    for (int i = 0; i < INPUTS; i++) {
      pairs.dots[(pool + i) * INPUTS + i] -= Float.intBitsToFloat(places[firstLabel + i]);
    }
    float sum = 0;
    for (int pair = 0; pair < count * INPUTS; pair++) {
      float weighted = Math.abs(pairs.weights[pair]) * pairs.dots[pair];
      pairs.weights[pair] = 2 * weighted;
      sum += weighted * pairs.dots[pair];
    }
    return sum;
  }
}
