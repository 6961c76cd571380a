package weft.method.skipgram;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Seed;
import weft.core.WeftException;
import weft.core.Workers;
import weft.core.sampling.Sequences;
import weft.core.sampling.Walks;
import weft.method.Extent;
import weft.method.Setting;
import weft.method.Settings;
import weft.network.Graph;

/**
 * GVNR's matrix X: how often two nodes meet in a window of a walk, a meeting q steps apart counting
 * 1 / q. A row is estimated on its own, from short walks that leave its node, and is thinned at
 * once. So the many rare meetings are never held together.
 *
 * @param least entries up to this are dropped
 */
public record Cooccurrence(Walking walking, double least) {
  public static final Setting<Double> LEAST =
      Setting.real(
          "least-count", 1, 0, 1e6, "Pairs that meet no more often than this are dropped.");

  private static final int BATCH = 32;

  /** Bounds the time that a hub takes; each of its walks then counts for more. */
  private static final int MOST_BATCHES = 1 << 15;

  /** A short walk follows the whole window, where the mean window of a long one is half of it. */
  private static final double VISITS_PER_WALK = 2;

  /** A row's entries grow by this power of its meetings, fitted on generated graphs. */
  private static final double GROWTH = 0.85;

  private static final double LEAST_THAT_THINS = 0.2;

  public static Cooccurrence of(Settings given) {
    return new Cooccurrence(Walking.of(given), given.get(LEAST));
  }

  /** A rough guess at the entries of X, which depend on how far the walks spread. */
  public double entries(Extent size) {
    double visits = (double) walking.walks() * walking.length();
    double perNode =
        Math.pow(visits / Math.max(least, LEAST_THAT_THINS), GROWTH)
            * Math.sqrt(walking.window())
            / 4;
    return size.nodes() * Math.min(size.nodes(), perNode);
  }

  public void requireMeetings(Csr counts) {
    WeftException.require(
        counts.entries() > 0,
        "no two nodes meet more than %s times; lower --least-count or raise --walks",
        least);
  }

  public Csr count(Graph graph, Seed seed, Workers workers) {
    int window = Math.min(walking.window(), walking.length() - 1);
    Walks all = walking.over(graph, Walks.Bias.NONE, seed);
    float[][] visits = visits(all.steps(), walking.passes(all, seed), window);
    // Without direction a walk is as likely as its reverse, so looking ahead stands for both ways.
    int sides = graph.directed() ? 1 : 2;
    CsrBuilder.RowWriter writer =
        (node, row) -> {
          if (graph.edges().length(node) == 0) {
            return;
          }
          int batches =
              (int) Math.min(MOST_BATCHES, Math.ceil(visits[1][node] / VISITS_PER_WALK / BATCH));
          float[] worth = new float[window + 1];
          for (int q = 1; q <= window; q++) {
            double chance = (walking.window() + 1.0 - q) / walking.window();
            worth[q] = (float) (sides * chance / q * visits[q][node] / (batches * BATCH));
          }
          Walks own = all.from(node, window + 1);
          Sequences drawn = Sequences.roomFor(own, BATCH);
          for (int batch = 0; batch < batches; batch++) {
            own.draw(seed.child(node), (long) batch * BATCH, drawn);
            for (int walk = 0; walk < BATCH; walk++) {
              for (int q = 1; q < drawn.lengths()[walk]; q++) {
                row.add(drawn.places()[walk * drawn.room() + q], worth[q]);
              }
            }
          }
          row.keepAbove((float) (least * sides / 2));
        };
    Csr ahead = CsrBuilder.buildOnce(graph.nodes(), graph.nodes(), workers, writer);
    if (!graph.directed()) {
      return ahead;
    }
    Csr behind = ahead.transpose();
    Csr both = behind.merge(behind.transpose(), Double::sum);
    return both.filter((_, entry) -> both.values()[entry] > least);
  }

  /** For each q, how often each node is expected at a place of a walk that has q more to come. */
  private float[][] visits(Csr steps, double passes, int window) {
    float[][] visits = new float[window + 1][];
    float[] sums = new float[steps.rows()];
    double[] here = new double[steps.rows()];
    Arrays.fill(here, passes);
    for (int left = walking.length() - 1; left > 0; left--) {
      for (int node = 0; node < here.length; node++) {
        sums[node] += (float) here[node];
      }
      here = Walking.step(steps, here);
      if (left <= window) {
        visits[left] = sums.clone();
      }
    }
    return visits;
  }
}
