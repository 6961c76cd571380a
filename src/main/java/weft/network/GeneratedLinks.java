package weft.network;

import weft.core.Seed;

/**
 * Draws a generated network's edges. Each node links only to more popular ones, so every pair has
 * one owner, and repeats are avoided without a set of all edges.
 */
final class GeneratedLinks {
  private static final float SHARE_ACROSS_COMMUNITIES = 0.05f;
  private static final int ATTEMPTS = 12;
  private static final int DRAWS_PER_ATTEMPT = 3;

  private final Communities communities;
  private final Seed seed;

  /** For each rank, the last rank that linked to it. */
  private final int[] linkedFrom;

  GeneratedLinks(Communities communities, Seed seed) {
    this.communities = communities;
    this.seed = seed;
    this.linkedFrom = new int[communities.nodes()];
  }

  Graph build(long edges, int[] rankOfNode) {
    int nodes = communities.nodes();
    int[] nodeOfRank = new int[nodes];
    for (int node = 0; node < nodes; node++) {
      nodeOfRank[rankOfNode[node]] = node;
    }
    GraphBuilder builder = new GraphBuilder(false);
    for (int rank = 1; rank < nodes; rank++) {
      long links = Math.min(rank, Math.ceilDiv(edges - builder.size(), nodes - rank));
      Seed draws = seed.child(rank);
      // Where draws keep failing, as in a dense graph, this sweeps once over all possible targets.
      int spare = draws.below(0, rank);
      for (int link = 0; link < links; link++) {
        int target = draw(rank, draws.child(link + 1));
        for (; !isFree(rank, target); spare = (spare + 1) % rank) {
          target = spare;
        }
        linkedFrom[target] = rank;
        builder.add(nodeOfRank[rank], nodeOfRank[target]);
      }
    }
    return builder.build(nodes);
  }

  /** A free target, unless every attempt fails. */
  private int draw(int rank, Seed draws) {
    boolean across = draws.uniform(0) < SHARE_ACROSS_COMMUNITIES;
    int target = rank;
    for (int attempt = 1; attempt <= ATTEMPTS && !isFree(rank, target); attempt++) {
      int counter = attempt * DRAWS_PER_ATTEMPT;
      // The chance of rank r falls as r^-0.6, which makes degrees a power law of exponent 2.7.
      double uniform = draws.uniform(counter);
      target = (int) (rank * uniform * uniform * Math.sqrt(uniform));
      if (!across) {
        double steps = (attempt + 1) * (draws.uniform(counter + 1) - draws.uniform(counter + 2));
        int community = communities.of(rank);
        Rings members = communities.members(community);
        int member = members.near(communities.member(target), communities.angle(rank), steps);
        target = communities.rank(community, member);
      }
    }
    return target;
  }

  private boolean isFree(int rank, int target) {
    return target < rank && linkedFrom[target] != rank;
  }
}
