package weft.network;

import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import weft.core.Csr;
import weft.core.Seed;

/**
 * A graph with some of its linked pairs held out. The unit is the unordered pair, so an edge and
 * its reverse always land on the same side.
 *
 * @param test the held-out pairs and, for each, up to five strangers to one of its ends
 */
public record LinkSplit(Graph train, LinkPairs test) {
  public static final int STRANGERS = 5;

  /** Holds out as many pairs as {@code heldOut} gives for the number of linked pairs. */
  public static LinkSplit of(Graph graph, IntUnaryOperator heldOut, Seed seed) {
    Csr neighbours = graph.neighbours();
    int count = heldOut.applyAsInt(neighbours.entries() / 2);
    LinkPairs links = LinkPairs.someOf(neighbours, count, seed.child("pairs"));
    BitSet hidden = new BitSet();
    for (int pair = 0; pair < links.count(); pair++) {
      hide(graph.edges(), links.left()[pair], links.right()[pair], hidden);
      hide(graph.edges(), links.right()[pair], links.left()[pair], hidden);
    }
    return new LinkSplit(
        new Graph(
            graph.edges().filter((_, entry) -> !hidden.get(entry)),
            graph.directed(),
            graph.loops()),
        links.withStrangers(neighbours, STRANGERS, seed.child("strangers")));
  }

  /** Whether there are at least {@code count} held-out links, and as many strangers. */
  public boolean holdsOut(int count) {
    return Math.min(test.links(), test.count() - test.links()) >= count;
  }

  /** The test pairs whose ends both have a training edge. */
  public LinkPairs seen() {
    Csr neighbours = train.neighbours();
    return test.among(node -> neighbours.length(node) > 0);
  }

  private static void hide(Csr edges, int source, int target, BitSet hidden) {
    int entry = edges.find(source, target);
    if (entry >= 0) {
      hidden.set(entry);
    }
  }
}
