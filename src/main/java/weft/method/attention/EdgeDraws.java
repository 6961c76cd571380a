package weft.method.attention;

import java.util.Arrays;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Extent;
import weft.network.Graph;

/**
 * Draws one step's edges (u, v), each with a noise node z. A step takes as many as the graph has,
 * but few enough for each node that a dense graph costs no more than reading its texts does.
 */
record EdgeDraws(Csr chances, AliasTable noise, int count) {
  /** An edge's sides, in order: u beside v, v beside u, u beside z and z beside u. */
  static final int SIDES = 4;

  private static final int MOST_EDGES_PER_NODE = 4;
  private static final int NOISE_TRIES = 8;

  /** {@code chances} has the graph's edges, each at a value in proportion to its chance. */
  static EdgeDraws of(Graph graph, Csr chances, double[] noise) {
    return new EdgeDraws(chances, AliasTable.of(noise), perStep(graph));
  }

  static int perStep(Graph graph) {
    return (int) Math.min(graph.edgeCount(), (long) MOST_EDGES_PER_NODE * graph.nodes());
  }

  static double sidesPerStep(Extent size) {
    return SIDES * Math.min(size.links() / 2, MOST_EDGES_PER_NODE * size.nodes());
  }

  int sideCount() {
    return Math.multiplyExact(SIDES, count);
  }

  /** One edge from each equal stretch of the chances, which is less noisy than free draws. */
  int[] draw(Seed seed) {
    int[] sides = new int[sideCount()];
    double stretch = Arrays.stream(chances.rowSums()).sum() / count;
    Seed noiseSeed = seed.child("noise");
    int source = 0;
    int entry = 0;
    double passed = chances.values()[0];
    for (int edge = 0; edge < count; edge++) {
      double place = (edge + (double) seed.uniform(edge)) * stretch;
      while (passed <= place && entry < chances.entries() - 1) {
        passed += chances.values()[++entry];
      }
      while (chances.end(source) <= entry) {
        source++;
      }
      int target = chances.indices()[entry];
      int stranger = source;
      for (int i = 0; i < NOISE_TRIES && (stranger == source || stranger == target); i++) {
        stranger = noise.draw(noiseSeed, (long) edge * NOISE_TRIES + i);
      }
      sides[SIDES * edge] = source;
      sides[SIDES * edge + 1] = target;
      sides[SIDES * edge + 2] = source;
      sides[SIDES * edge + 3] = stranger;
    }
    return sides;
  }
}
