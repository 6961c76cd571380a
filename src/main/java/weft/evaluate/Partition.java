package weft.evaluate;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Affine;
import weft.method.Job;
import weft.method.KMeans;
import weft.network.Labels;

/**
 * Nodes in clusters, which are numbered from the largest down.
 *
 * @param ofNode −1 for a node whose vector is zero; the scores count those as one more cluster
 * @param closeness 1 less half of each node's squared distance from its cluster's centre
 */
public record Partition(int count, int[] ofNode, float[] closeness) {
  public static final int MOST_CLUSTERS = 4096;

  private static final int[] COUNTS_TO_TRY = {2, 3, 4, 5, 6, 7, 8, 10, 12, 16, 20, 24, 32, 48, 64};

  /** The search for a count ends after this many that are no better. */
  private static final int PATIENCE = 4;

  private static final int MOST_STARTS = 10;

  /** With many centres, good and bad luck even out within a start. */
  private static final int CENTRES_IN_ALL_STARTS = 256;

  private static final int ROUNDS_ON_ALL = 10;

  public static void requireCount(int count) {
    WeftException.requireRange("--count", count, 0, MOST_CLUSTERS);
  }

  /**
   * Clusters by {@link KMeans}; into fewer than {@code count} if there are too few directions.
   *
   * @param count 0 to choose it: by modularity if there are edges, or else by silhouette
   * @param neighbours the graph with direction ignored
   */
  public static Partition of(Table vectors, int count, @Nullable Csr neighbours, Job job) {
    requireCount(count);
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      Matrix points = ops.upload(vectors);
      ops.normalizeRows(points, 1);
      KMeans means = new KMeans(ops, points);
      WeftException.require(means.size() > 0, "every vector is zero, so there are no clusters");
      int wanted = Math.min(means.size(), count > 0 ? count : choose(means, neighbours, job));
      job.progress().stage("clustering");
      int starts = Math.clamp(CENTRES_IN_ALL_STARTS / wanted, 1, MOST_STARTS);
      Affine centres = means.fit(wanted, starts, job.seed().child("clusters"));
      double _ = means.refine(centres, ROUNDS_ON_ALL);
      return bySize(means.assign(centres), wanted);
    }
  }

  /** Row c lists cluster c's nodes in rising order. */
  public Csr members() {
    return KMeans.members(ofNode, count);
  }

  /** Newman's, with weights; NaN without edges. */
  public double modularity(Csr neighbours) {
    double inside = 0;
    double total = 0;
    double[] strengths = new double[count + 1];
    for (int node = 0; node < ofNode.length; node++) {
      double strength = neighbours.rowSum(node);
      total += strength;
      strengths[ofNode[node] + 1] += strength;
      inside += strengthInside(neighbours, node);
    }
    return inside / total - Arrays.stream(strengths).map(sum -> sum * sum).sum() / total / total;
  }

  /** The summed weight of a node's edges within its cluster. */
  public double strengthInside(Csr neighbours, int node) {
    double sum = 0;
    for (int entry = neighbours.start(node); entry < neighbours.end(node); entry++) {
      sum += ofNode[neighbours.indices()[entry]] == ofNode[node] ? neighbours.values()[entry] : 0;
    }
    return sum;
  }

  /**
   * The mutual information of clusters and classes over the mean of their entropies, among the
   * nodes that have exactly one class. NaN if there is nothing to tell apart.
   */
  public double nmi(Labels labels) {
    Csr classes = labels.ofNode();
    int[] nodes = IntStream.range(0, ofNode.length).filter(v -> classes.length(v) == 1).toArray();
    long[] found = IntStream.of(nodes).mapToLong(node -> ofNode[node] + 1).toArray();
    long[] given =
        IntStream.of(nodes).mapToLong(v -> classes.indices()[classes.start(v)]).toArray();
    long[] both = new long[nodes.length];
    Arrays.setAll(both, i -> found[i] << Integer.SIZE | given[i]);
    double apart = entropy(found) + entropy(given);
    return Math.max(0, 2 * (apart - entropy(both)) / apart);
  }

  /** Sorts its argument. */
  private static double entropy(long[] values) {
    Arrays.sort(values);
    double entropy = 0;
    for (int first = 0, end = 1; end <= values.length; end++) {
      if (end == values.length || values[end] != values[first]) {
        double share = (double) (end - first) / values.length;
        entropy -= share * Math.log(share);
        first = end;
      }
    }
    return entropy;
  }

  private static int choose(KMeans means, @Nullable Csr neighbours, Job job) {
    job.progress().stage("choosing the number of clusters");
    int best = 0;
    double highest = Double.NEGATIVE_INFINITY;
    for (int i = 0; i < COUNTS_TO_TRY.length && i <= best + PATIENCE; i++) {
      int count = COUNTS_TO_TRY[i];
      // The silhouette is perfect where every node is alone.
      if (count * count > means.size()) {
        break;
      }
      Affine centres = means.fit(count, 1, job.seed().child("counts").child(count));
      double quality =
          neighbours == null || neighbours.entries() == 0
              ? means.silhouette(centres)
              : bySize(means.assign(centres), count).modularity(neighbours);
      if (quality > highest) {
        highest = quality;
        best = i;
      }
    }
    return COUNTS_TO_TRY[best];
  }

  private static Partition bySize(Nearest nearest, int centres) {
    Csr members = KMeans.members(nearest.rows(), centres);
    int[] order =
        IntStream.range(0, centres)
            .filter(centre -> members.length(centre) > 0)
            .boxed()
            .sorted(Comparator.comparingInt(centre -> -members.length(centre)))
            .mapToInt(centre -> centre)
            .toArray();
    int[] places = Csr.placesOf(order, centres);
    int[] ofNode = IntStream.of(nearest.rows()).map(c -> c < 0 ? c : places[c]).toArray();
    return new Partition(order.length, ofNode, nearest.scores());
  }
}
