package weft.network;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weft.core.Auc;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.WeftException;

/** Pairs of nodes to score: the first {@code links} are held-out edges, the rest are not edges. */
public record LinkPairs(int[] left, int[] right, int links) {
  /** Draws allowed per stranger: a node that is linked to nearly all others gets fewer. */
  private static final int TRIES = 4;

  /**
   * As many of a graph's linked pairs as are wanted and there, either way round. One pass takes
   * each with the chance of wanted over remaining.
   */
  public static LinkPairs someOf(Csr neighbours, int wanted, Seed seed) {
    int remaining = neighbours.entries() / 2;
    int count = Math.clamp(wanted, 0, remaining);
    int[] left = new int[count];
    int[] right = new int[count];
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
    return new LinkPairs(left, right, count);
  }

  /** The links, and for each up to so many random nodes that are no neighbours of its left end. */
  public LinkPairs withStrangers(Csr neighbours, int each, Seed seed) {
    int[] nodes = Arrays.copyOf(left, Math.multiplyExact(links, 1 + each));
    int[] others = Arrays.copyOf(right, nodes.length);
    int total = links;
    for (int pair = 0; pair < links; pair++) {
      int node = left[pair];
      for (int draw = 0, found = 0; draw < TRIES * each && found < each; draw++) {
        int other = seed.below((long) pair * TRIES * each + draw, neighbours.rows());
        if (other != node && neighbours.find(node, other) < 0) {
          nodes[total] = node;
          others[total++] = other;
          found++;
        }
      }
    }
    return new LinkPairs(Arrays.copyOf(nodes, total), Arrays.copyOf(others, total), links);
  }

  public static void requireStrangers(boolean thereAreSome) {
    WeftException.require(thereAreSome, "there are no unlinked pairs to tell the test edges from");
  }

  /** Each node's neighbours by the links. */
  public Csr neighbours(int nodes) {
    GraphBuilder graph = new GraphBuilder(false);
    for (int pair = 0; pair < links; pair++) {
      graph.add(left[pair], right[pair]);
    }
    return graph.build(nodes).edges();
  }

  /** The same pairs, where node i has the number {@code numbers[i]}. */
  public LinkPairs renumbered(int[] numbers) {
    return new LinkPairs(
        Arrays.stream(left).map(node -> numbers[node]).toArray(),
        Arrays.stream(right).map(node -> numbers[node]).toArray(),
        links);
  }

  public int count() {
    return left.length;
  }

  /** How well scores, one for each pair, tell the links from the rest. */
  public double auc(float[] scores) {
    return Auc.of(Arrays.copyOf(scores, links), Arrays.copyOfRange(scores, links, count()));
  }

  /** The same over some of the pairs, given in rising order. */
  public double auc(float[] scores, int[] some) {
    float[] picked = new float[some.length];
    for (int i = 0; i < some.length; i++) {
      picked[i] = scores[some[i]];
    }
    int pickedLinks = linksAt(some);
    return Auc.of(
        Arrays.copyOf(picked, pickedLinks), Arrays.copyOfRange(picked, pickedLinks, some.length));
  }

  /** The pairs whose ends both pass. */
  public LinkPairs among(IntPredicate nodes) {
    int[] kept = placesAmong(nodes);
    return new LinkPairs(
        Arrays.stream(kept).map(pair -> left[pair]).toArray(),
        Arrays.stream(kept).map(pair -> right[pair]).toArray(),
        linksAt(kept));
  }

  /** How many of some pairs are links. */
  public int linksAt(int[] places) {
    return (int) Arrays.stream(places).filter(pair -> pair < links).count();
  }

  /** Where those pairs stand, in rising order. */
  public int[] placesAmong(IntPredicate nodes) {
    return IntStream.range(0, count())
        .filter(pair -> nodes.test(left[pair]) && nodes.test(right[pair]))
        .toArray();
  }
}
