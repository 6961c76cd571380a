package weft.evaluate;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Job;
import weft.method.search.BestPairs;
import weft.method.search.Similarity;
import weft.network.Labels;
import weft.network.Network;

/**
 * How many of the k pairs with the highest scores, among all pairs, are edges. Its scores are
 * {@code precision@edges}, where k is the number of linked pairs, and {@code precision@10}, {@code
 * precision@100} and so on below that number. Direction is ignored.
 *
 * @param mostNodes a larger network is scored on the pairs among this many random nodes
 */
public record Reconstruction(Similarity by, int mostNodes) implements Task.OnVectors {
  public static final int USUAL_MOST_NODES = 50_000;

  private static final int CURVE_POINTS = 200;

  public Reconstruction {
    WeftException.requireRange("--most-nodes", mostNodes, 2, Integer.MAX_VALUE);
  }

  public Reconstruction() {
    this(Similarity.DOT, USUAL_MOST_NODES);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    WeftException.require(network.graph().edgeCount() > 0, "there are no edges to reconstruct");
  }

  @Override
  public Scores score(Table vectors, Network network, @Nullable Labels labels, Job job) {
    check(network, labels);
    job.progress().stage("ranking all pairs");
    // Shuffled even if all are taken: ties go to lower rows, and a file's order tells of its edges.
    int nodes = Math.min(mostNodes, network.nodes());
    int[] members = Arrays.copyOf(job.seed().child("nodes").permutation(network.nodes()), nodes);
    Csr linked = network.graph().among(members).neighbours();
    int edges = linked.entries() / 2;
    WeftException.require(
        edges > 0, "no edge joins two of the %,d sampled nodes; raise --most-nodes", nodes);
    // The cuts follow the edges that a sample has on average, so every seed has the same ones.
    double share = (double) nodes / network.nodes() * (nodes - 1) / (network.nodes() - 1);
    int usualEdges = (int) (share * network.graph().neighbours().entries() / 2);
    int k = Math.max(edges, usualEdges);
    BestPairs best = BestPairs.of(vectors.select(members), by, k, Csr.empty(nodes, nodes), job);
    int[] hits = new int[best.count() + 1];
    for (int pair = 0; pair < best.count(); pair++) {
      boolean isEdge = linked.find(best.left()[pair], best.right()[pair]) >= 0;
      hits[pair + 1] = hits[pair] + (isEdge ? 1 : 0);
    }
    Map<String, Double> values = new LinkedHashMap<>();
    values.put("precision@edges", (double) hits[edges] / edges);
    for (long cut = 10; cut < usualEdges; cut *= 10) {
      values.put("precision@" + cut, (double) hits[(int) cut] / cut);
    }
    Map<String, Integer> counts = new LinkedHashMap<>();
    counts.put("nodes", nodes);
    counts.put("edges", edges);
    return new Scores(values, counts, List.of(curve(hits, edges)));
  }

  private static Scores.Curve curve(int[] hits, int edges) {
    double[] cuts =
        IntStream.rangeClosed(1, CURVE_POINTS)
            .mapToLong(point -> Math.ceilDiv((long) point * edges, CURVE_POINTS))
            .distinct()
            .asDoubleStream()
            .toArray();
    double[] precisions = Arrays.stream(cuts).map(cut -> hits[(int) cut] / cut).toArray();
    return new Scores.Curve("precision@k", "k", "precision", cuts, precisions);
  }
}
