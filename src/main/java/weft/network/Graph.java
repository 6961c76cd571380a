package weft.network;

import weft.core.Csr;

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
}
