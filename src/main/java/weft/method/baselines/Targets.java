package weft.method.baselines;

import weft.core.Csr;
import weft.network.Graph;

/** A target row that no edge leads to has only ever been noise, and all such have learned alike. */
final class Targets {
  private Targets() {}

  /** A diagonal matrix that keeps the rows which an edge leads to, and zeroes the rest. */
  static Csr of(Graph graph) {
    double[] incoming = graph.edges().columnSums();
    return Csr.diagonal(incoming.length, node -> Math.signum(incoming[node]));
  }
}
