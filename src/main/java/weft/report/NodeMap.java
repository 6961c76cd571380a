package weft.report;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;
import weft.network.Labels;
import weft.network.Network;
import weft.query.Communities;

/** A network's nodes, or a sample of them, as coloured points in the unit square. */
public final class NodeMap {
  /** A larger network is sampled. */
  public static final int MOST_POINTS = 100_000;

  final Network network;
  final @Nullable Labels labels;

  /** Each point's node, in rising order. */
  final int[] nodes;

  /** The points' x and y in turn. */
  final float[] places;

  /** Each point's nearest points by cosine, best first. */
  final Csr nearest;

  /** By label where there are labels, and then by community. */
  final List<Colouring> colourings = new ArrayList<>();

  private final Communities communities;

  /** The vectors have a row for each node. */
  public NodeMap(Table vectors, Network network, @Nullable Labels labels, int mostPoints, Job job) {
    this.network = network;
    this.labels = labels;
    boolean sampled = network.nodes() > mostPoints;
    nodes =
        sampled
            ? Arrays.copyOf(job.seed().child("sample").permutation(network.nodes()), mostPoints)
            : IntStream.range(0, network.nodes()).toArray();
    Arrays.sort(nodes);
    if (labels != null) {
      colourings.add(Colouring.of(labels.select(nodes)));
    }
    communities = communitiesOf(vectors, network, job);
    colourings.add(Colouring.of(communities, nodes));
    Tsne layout = Tsne.of(sampled ? vectors.select(nodes) : vectors, job);
    places = inUnitSquare(layout.points());
    nearest = layout.neighbours();
  }

  /** Those of all nodes, on the map or not. */
  public Communities communities() {
    return communities;
  }

  public int points() {
    return nodes.length;
  }

  /** Documents that are all alike can leave every vector zero, and then there are none. */
  private static Communities communitiesOf(Table vectors, Network network, Job job) {
    for (int row = 0; row < vectors.rows(); row++) {
      for (int column = 0; column < vectors.columns(); column++) {
        if (vectors.get(row, column) != 0) {
          return Communities.of(vectors, network.graph(), network.corpus(), 0, job);
        }
      }
    }
    int[] none = new int[vectors.rows()];
    Arrays.fill(none, -1);
    return new Communities(List.of(), none, Double.NaN);
  }

  /** Centres the points, and scales both axes alike. */
  private static float[] inUnitSquare(float[] points) {
    float[] least = {points[0], points[1]};
    float[] most = least.clone();
    for (int i = 0; i < points.length; i++) {
      least[i % 2] = Math.min(least[i % 2], points[i]);
      most[i % 2] = Math.max(most[i % 2], points[i]);
    }
    float side = Math.max(Float.MIN_NORMAL, Math.max(most[0] - least[0], most[1] - least[1]));
    float[] places = new float[points.length];
    for (int i = 0; i < points.length; i++) {
      places[i] = 0.5f + (points[i] - (least[i % 2] + most[i % 2]) / 2) / side;
    }
    return places;
  }
}
