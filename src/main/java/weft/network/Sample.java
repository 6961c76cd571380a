package weft.network;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.Seed;

/** A smaller network that is like a large one nearby: whole neighbourhoods, not scattered nodes. */
public final class Sample {
  /** The sample has at least this many separate starts. */
  private static final int FEWEST_REGIONS = 4;

  /** A region that finds nothing new this often in a row is left as it is. */
  private static final int MOST_MISSES = 32;

  private Sample() {}

  /** The network itself if it is within both limits, or else a part about that large. */
  public static Network atMost(Network network, int nodes, int edges, Seed seed) {
    double share =
        Math.min(
            (double) nodes / network.nodes(),
            (double) edges / Math.max(1, network.graph().edgeCount()));
    if (share >= 1) {
      return network;
    }
    int size = Math.max(2, (int) (share * network.nodes()));
    return network.among(regions(network.graph().neighbours(), size, seed));
  }

  /**
   * Grows regions from random nodes, always by a random edge of a random member. Nodes with many
   * edges into the region so join first, which keeps its triangles.
   */
  private static int[] regions(Csr neighbours, int size, Seed seed) {
    boolean[] taken = new boolean[neighbours.rows()];
    int[] members = new int[size];
    int[] starts = seed.permutation(neighbours.rows());
    Seed draws = seed.child("growth");
    long draw = 0;
    int count = 0;
    for (int start = 0; count < size; start++) {
      if (taken[starts[start]]) {
        continue;
      }
      int first = count;
      int end = Math.min(size, first + Math.ceilDiv(size, FEWEST_REGIONS));
      taken[starts[start]] = true;
      members[count++] = starts[start];
      for (int misses = 0; count < end && misses < MOST_MISSES; draw += 2) {
        int from = members[first + draws.below(draw, count - first)];
        int degree = neighbours.length(from);
        int node =
            degree == 0
                ? from
                : neighbours.indices()[neighbours.start(from) + draws.below(draw + 1, degree)];
        misses = taken[node] ? misses + 1 : 0;
        if (!taken[node]) {
          taken[node] = true;
          members[count++] = node;
        }
      }
    }
    Arrays.sort(members);
    return members;
  }
}
