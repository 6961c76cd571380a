package weft.network;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.WeftException;

/**
 * A network to train on, which bears no trace of some test links. Beyond a {@link LinkSplit}, its
 * weights are scaled afresh, and the nodes that only edges name are put in the order of their ids,
 * since the order of their first appearance would tell of the test links.
 *
 * @param test in the numbers of {@code train}
 * @param numbers for each node of the whole network, its number in {@code train}
 */
public record HiddenLinks(Network train, LinkPairs test, int[] numbers) {
  public static void requireShare(double trainShare) {
    WeftException.require(
        trainShare > 0 && trainShare < 1,
        "--train-share must be between 0 and 1, not %s",
        trainShare);
  }

  /** Refuses a graph that has nothing to train on, or nothing to tell its edges from. */
  public static void check(Graph graph, double trainShare) {
    requireShare(trainShare);
    int pairs = graph.neighbours().entries() / 2;
    WeftException.require(pairs > 0, "there are no edges to hold out");
    WeftException.require(
        (int) (trainShare * pairs) > 0, "no edge is left to train on; raise --train-share");
    LinkPairs.requireStrangers(pairs < (long) graph.nodes() * (graph.nodes() - 1) / 2);
  }

  /** Trains on a share of the linked pairs, rounded down. */
  public static HiddenLinks of(Network network, double trainShare, Seed seed) {
    check(network.graph(), trainShare);
    LinkSplit split =
        LinkSplit.of(
            network.graph(), pairs -> pairs - (int) (trainShare * pairs), seed.child("test"));
    LinkPairs.requireStrangers(split.holdsOut(1));
    return of(network, split);
  }

  static HiddenLinks of(Network network, LinkSplit split) {
    Network train = network.withGraph(split.train().withUnitMean());
    List<String> ids = network.ids();
    int withContent = withContent(network.content());
    Comparator<String> likeNumbers =
        Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder());
    IntStream rest =
        IntStream.range(withContent, ids.size())
            .boxed()
            .sorted(Comparator.comparing(ids::get, likeNumbers))
            .mapToInt(node -> node);
    int[] order = IntStream.concat(IntStream.range(0, withContent), rest).toArray();
    int[] numbers = Csr.placesOf(order, order.length);
    boolean moves = IntStream.range(0, order.length).anyMatch(node -> order[node] != node);
    return new HiddenLinks(
        moves ? train.among(order) : train, split.test().renumbered(numbers), numbers);
  }

  /** The number of nodes up to the last that has content. */
  private static int withContent(Content content) {
    int count = content.nodes();
    while (count > 0 && !content.has(count - 1)) {
      count--;
    }
    return count;
  }
}
