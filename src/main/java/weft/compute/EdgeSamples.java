package weft.compute;

import java.util.Arrays;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.Seed;

/**
 * Directed edges and their noise, laid out so that each node can gather its own gradient.
 *
 * <p>On average, the negatives of all edges cost T Σ_ij a_i b_j softplus(x_i·x_j), where a is a
 * node's share of the edges' weight as a source, b its share of the noise, and T the total weight
 * times the negatives per edge. So node i is pushed from node j with weight T (a_i b_j + b_i a_j),
 * and needs only a sample of such j, whatever its degree.
 *
 * <p>A group of nodes shares that sample, a pool, which makes it two small dense products. And
 * since softplus(s) = s/2 + ln(2 cosh(s/2)), most of the push is linear and comes exactly from the
 * two mean vectors Σ b_j x_j and Σ a_j x_j, which close each pool. Only the small rest is sampled,
 * so the gradient is unbiased and less noisy than with separate negatives for every edge.
 *
 * @param links both directions' weights added up, since an edge pulls both its ends alike
 * @param shares two full rows, b and then a
 * @param partners draws node j with chance (a_j + b_j) / 2
 * @param push T
 */
public record EdgeSamples(Csr links, Csr shares, AliasTable partners, float push) {
  /** The rows of a pool: one for each lane of a warp. */
  public static final int POOL = 32;

  public static final int DRAWS = POOL - 2;

  /** Consecutive nodes that share a pool. */
  public static final int GROUP = 48;

  /** Groups take turns with this many pools, which then stay in cache. */
  private static final int MOST_POOLS = 16;

  /**
   * Lays out the entries of {@code edges}: at least one, in sorted rows.
   *
   * @param noise each node's mass as a negative
   */
  public static EdgeSamples of(Csr edges, double[] noise, int negatives) {
    int nodes = edges.rows();
    double[] weights = edges.rowSums();
    double weight = Arrays.stream(weights).sum();
    double mass = Arrays.stream(noise).sum();
    Shapes.require(weight > 0 && mass > 0, "there is no edge or no noise");
    Csr shares =
        new Csr(
            nodes,
            new int[] {0, nodes, Math.multiplyExact(2, nodes)},
            new int[2 * nodes],
            new float[2 * nodes]);
    double[] chances = new double[nodes];
    for (int node = 0; node < nodes; node++) {
      shares.indices()[node] = node;
      shares.indices()[nodes + node] = node;
      shares.values()[node] = (float) (noise[node] / mass);
      shares.values()[nodes + node] = (float) (weights[node] / weight);
      chances[node] = (double) shares.values()[node] + shares.values()[nodes + node];
    }
    Csr links = edges.merge(edges.transpose(), Double::sum);
    return new EdgeSamples(links, shares, AliasTable.of(chances), (float) (negatives * weight));
  }

  public int nodes() {
    return links.rows();
  }

  public int pools() {
    return Math.min(Math.ceilDiv(nodes(), GROUP), MOST_POOLS);
  }

  public int poolOf(int node) {
    return node / GROUP % pools();
  }

  public float sourceShare(int node) {
    return shares.values()[nodes() + node];
  }

  public float noiseShare(int node) {
    return shares.values()[node];
  }

  /** The node in one place of one pool. */
  public int draw(Seed seed, int step, int pool, int place) {
    return partners.draw(seed, ((long) step * pools() + pool) * POOL + place);
  }

  /** A drawn node j pushes node i with this times (a_i b_j + b_i a_j). */
  public float drawWeight(int node) {
    return 2 * push / DRAWS / (sourceShare(node) + noiseShare(node));
  }

  /** The loss, given its parts: both ends of a pair have counted it. */
  public static double totalLoss(float[] parts) {
    double sum = 0;
    for (float loss : parts) {
      sum += loss;
    }
    return sum / 2;
  }
}
