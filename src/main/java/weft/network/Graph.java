package weft.network;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.WeftException;

/**
 * Weighted edges between numbered nodes.
 *
 * @param edges row {@code u} lists the targets of {@code u} in rising order, each once, with finite
 *     positive weights and without {@code u} itself. An undirected edge stands in both its rows.
 */
public record Graph(Csr edges, boolean directed) {
  public int nodes() {
    return edges.rows();
  }

  /** The number of edges, an undirected one counted once. */
  public int edgeCount() {
    return directed ? edges.entries() : edges.entries() / 2;
  }

  public void requireEdge(String method) {
    WeftException.require(edgeCount() > 0, "%s needs at least one edge", method);
  }

  /** The graph among some distinct nodes, numbered in the given order. */
  public Graph among(int... members) {
    // Transposing twice sorts each row.
    return new Graph(edges.select(members).transpose().select(members).transpose(), directed);
  }

  /** The same edges, with weights that average 1 as those of a file do. */
  public Graph withUnitMean() {
    return new Graph(edges.withUnitMean(), directed);
  }

  /** Each node's summed edge weight, in and out. */
  public double[] strengths() {
    double[] sums = edges.rowSums();
    if (directed) {
      double[] incoming = edges.columnSums();
      Arrays.setAll(sums, node -> sums[node] + incoming[node]);
    }
    return sums;
  }

  /**
   * Each node's neighbours with direction ignored. A pair linked both ways has the larger weight.
   */
  public Csr neighbours() {
    return directed ? edges.merge(edges.transpose(), Math::max) : edges;
  }
}
