package weft.evaluate;

import static weft.core.WeftException.require;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.io.Messages;
import weft.method.Job;
import weft.method.search.Similarity;
import weft.network.Labels;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;

/**
 * Link prediction on given test pairs, for vectors that were trained on the network's edges alone.
 * Its scores are those of {@link LinkPrediction}. A node without a vector counts as zeros, since
 * leaving its pairs out would reward vectors for lacking the hardest nodes.
 *
 * @param name what messages call the pairs
 * @param pairs where all are links, strangers are drawn
 * @param moreNodes how many nodes only the pairs name; they are numbered after the network's
 * @param own replaces the similarities of the vectors
 */
public record GivenLinks(
    String name, LinkPairs pairs, int moreNodes, Similarity by, @Nullable Scorer own)
    implements Task.OnVectors {
  /** Scores pairs of nodes. */
  @FunctionalInterface
  public interface Scorer {
    float[] score(int[] left, int[] right, Job job);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    require(network.graph().edgeCount() > 0, "--test needs the training edges as --edges");
    require(pairs.links() > 0, "%s: holds no test edge", name);
    Csr known = known(network);
    int[] trained =
        IntStream.range(0, pairs.count())
            .filter(pair -> known.find(pairs.left()[pair], pairs.right()[pair]) >= 0)
            .toArray();
    if (trained.length > 0) {
      throw new WeftException(
          String.format(
              Locale.ROOT,
              "%s: %,d of its pairs are training edges, such as %s and %s; weft split makes files that share none",
              name,
              trained.length,
              Messages.quote(network.ids().get(pairs.left()[trained[0]])),
              Messages.quote(network.ids().get(pairs.right()[trained[0]]))));
    }
  }

  @Override
  public Scores score(Table vectors, Network network, @Nullable Labels labels, Job job) {
    Csr known = known(network);
    int nodes = known.rows();
    Table all = moreNodes == 0 ? vectors : vectors.grown(nodes);
    LinkPairs test = pairs;
    if (pairs.count() == pairs.links()) {
      Csr linked = known.merge(pairs.neighbours(nodes), Math::max);
      test = pairs.withStrangers(linked, LinkSplit.STRANGERS, job.seed().child("strangers"));
      LinkPairs.requireStrangers(test.count() > test.links());
    }
    int[] scored = test.placesAmong(node -> !all.isZero(node));
    require(test.linksAt(scored) > 0, "%s: no test edge has a vector at both ends", name);
    float[] given = own == null ? null : own.score(test.left(), test.right(), job);
    Scores scores = LinkScores.of(new LinkScores.Nodes(all, known), test, given, by, job);
    Map<String, Integer> counts = new LinkedHashMap<>(scores.counts());
    counts.put("pairs without a vector", test.count() - scored.length);
    return new Scores(scores.values(), counts, scores.curves());
  }

  private Csr known(Network network) {
    int nodes = network.nodes() + moreNodes;
    return network.graph().neighbours().grown(nodes, nodes);
  }
}
