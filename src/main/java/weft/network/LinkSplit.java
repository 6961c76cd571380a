package weft.network;

import java.util.Arrays;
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
  private static final int STRANGERS = 5;

  /** Draws allowed per stranger: a node that is linked to nearly all others gets fewer. */
  private static final int TRIES = 4;

  /** Holds out as many pairs as {@code heldOut} gives for the number of linked pairs. */
  public static LinkSplit of(Graph graph, IntUnaryOperator heldOut, Seed seed) {
    Csr neighbours = graph.neighbours();
    int pairs = neighbours.entries() / 2;
    int count = Math.clamp(heldOut.applyAsInt(pairs), 0, pairs);
    int[] left = new int[Math.multiplyExact(count, 1 + STRANGERS)];
    int[] right = new int[left.length];
    choose(neighbours, count, seed.child("pairs"), left, right);
    int total = addStrangers(neighbours, count, seed.child("strangers"), left, right);
    BitSet hidden = new BitSet();
    for (int pair = 0; pair < count; pair++) {
      hide(graph.edges(), left[pair], right[pair], hidden);
      hide(graph.edges(), right[pair], left[pair], hidden);
    }
    return new LinkSplit(
        new Graph(graph.edges().filter((_, entry) -> !hidden.get(entry)), graph.directed()),
        new LinkPairs(Arrays.copyOf(left, total), Arrays.copyOf(right, total), count));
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

  /** One pass that takes each pair with the chance of wanted over remaining, either way round. */
  private static void choose(Csr neighbours, int count, Seed seed, int[] left, int[] right) {
    int remaining = neighbours.entries() / 2;
    int taken = 0;
    for (int node = 0; taken < count; node++) {
      for (int entry = neighbours.start(node); entry < neighbours.end(node); entry++) {
        int other = neighbours.indices()[entry];
        if (node < other && seed.below(entry, remaining--) < count - taken) {
          boolean turned = seed.below(~entry, 2) == 0;
          left[taken] = turned ? other : node;
          right[taken++] = turned ? node : other;
        }
      }
    }
  }

  private static int addStrangers(Csr neighbours, int links, Seed seed, int[] left, int[] right) {
    int total = links;
    for (int pair = 0; pair < links; pair++) {
      int node = left[pair];
      for (int draw = 0, found = 0; draw < TRIES * STRANGERS && found < STRANGERS; draw++) {
        int other = seed.below((long) pair * TRIES * STRANGERS + draw, neighbours.rows());
        if (other != node && neighbours.find(node, other) < 0) {
          left[total] = node;
          right[total++] = other;
          found++;
        }
      }
    }
    return total;
  }

  private static void hide(Csr edges, int source, int target, BitSet hidden) {
    int entry = edges.find(source, target);
    if (entry >= 0) {
      hidden.set(entry);
    }
  }
}
