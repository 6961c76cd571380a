package weft.core.sampling;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.Seed;

/**
 * Random walks, which end early at a node with no way out. With a {@link Bias} they are node2vec's,
 * drawn exactly by rejection, so that nothing is kept for a pair of edges.
 *
 * @param steps each row's chances, summing to 1, in sorted rows
 * @param choices for each row an alias table over its own entries; empty if all weights are equal
 * @param starts where the walks of one pass start, in order
 */
public record Walks(Csr steps, AliasTable choices, int[] starts, int length, int window, Bias bias)
    implements Sampler {
  /** A step's draws count up from its number times this. */
  private static final long DRAWS_PER_STEP = 1L << 32;

  /**
   * What multiplies the chance of a step that goes {@code back} to the last node, stays {@code
   * near} it or leads {@code away}. The larger of the last two is 1.
   */
  public record Bias(float back, float near, float away) {
    public static final Bias NONE = new Bias(1, 1, 1);

    public static Bias of(double p, double q) {
      double top = Math.max(1, 1 / q);
      return new Bias((float) (1 / p / top), (float) (1 / top), (float) (1 / q / top));
    }

    public boolean isNone() {
      return back == 1 && near == away;
    }
  }

  /** A pass starts one walk at each node that has a way out, in a shuffled order. */
  public static Walks over(Csr edges, int length, int window, Bias bias, Seed order) {
    int[] starts =
        Arrays.stream(order.permutation(edges.rows())).filter(at -> edges.length(at) > 0).toArray();
    return new Walks(edges.withUnitSums(), choices(edges), starts, length, window, bias);
  }

  /** Walks of another length, all starting at one node. */
  public Walks from(int node, int nodes) {
    return new Walks(steps, choices, new int[] {node}, nodes, window, bias);
  }

  @Override
  public int rows() {
    return steps.rows();
  }

  @Override
  public int room() {
    return length;
  }

  /** The walks take their steps in turn, so that their cache misses overlap. */
  @Override
  public void draw(Seed seed, long first, Sequences out) {
    int[] places = out.places();
    int[] lengths = out.lengths();
    long[] keys = new long[out.count()];
    for (int walk = 0; walk < keys.length; walk++) {
      keys[walk] = seed.child(first + walk).key();
      places[walk * length] = starts[(int) ((first + walk) % starts.length)];
      lengths[walk] = 1;
    }
    for (int step = 1; step < length; step++) {
      boolean plain = step == 1 || bias.isNone();
      long counter = step * DRAWS_PER_STEP;
      for (int walk = 0; walk < keys.length; walk++) {
        int place = walk * length + step;
        if (lengths[walk] == step && steps.length(places[place - 1]) > 0) {
          Seed own = new Seed(keys[walk]);
          places[place] =
              plain
                  ? propose(own, counter, places[place - 1])
                  : biasedStep(own, counter, places[place - 2], places[place - 1]);
          lengths[walk]++;
        }
      }
    }
  }

  private int propose(Seed seed, long counter, int at) {
    int entry = steps.start(at) + seed.below(counter, steps.length(at));
    if (choices.keep().length > 0 && seed.uniform(counter + 1) >= choices.keep()[entry]) {
      entry = steps.start(at) + choices.alias()[entry];
    }
    return steps.indices()[entry];
  }

  /**
   * Throws darts at a board of height 1. What the way back has above that height is laid beside the
   * board, or one edge would make all the others of a hub be refused.
   */
  private int biasedStep(Seed seed, long firstCounter, int last, int at) {
    if (steps.length(at) == 1) {
      return steps.indices()[steps.start(at)];
    }
    int back = bias.back > 1 ? steps.find(at, last) : -1;
    float area = back < 0 ? 1 : Math.fma(steps.values()[back], bias.back - 1, 1);
    for (long counter = firstCounter; ; counter += 3) {
      float dart = seed.uniform(counter + 2) * area;
      if (dart >= 1) {
        return last;
      }
      int next = propose(seed, counter, at);
      if (next == last ? dart < bias.back : accepts(dart, last, next)) {
        return next;
      }
    }
  }

  private boolean accepts(float dart, int last, int next) {
    return dart < Math.min(bias.near, bias.away)
        || dart < (steps.find(next, last) >= 0 ? bias.near : bias.away);
  }

  private static AliasTable choices(Csr edges) {
    int count = edges.hasEqualValues() ? 0 : edges.entries();
    AliasTable all = new AliasTable(new float[count], new int[count]);
    for (int row = 0; count > 0 && row < edges.rows(); row++) {
      int start = edges.start(row);
      AliasTable own =
          AliasTable.of(
              IntStream.range(start, edges.end(row)).mapToDouble(e -> edges.values()[e]).toArray());
      System.arraycopy(own.keep(), 0, all.keep(), start, edges.length(row));
      System.arraycopy(own.alias(), 0, all.alias(), start, edges.length(row));
    }
    return all;
  }
}
