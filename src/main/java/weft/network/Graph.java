package weft.network;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import weft.core.Csr;
import weft.core.WeftException;

/**
 * Weighted edges between numbered nodes.
 *
 * @param edges row {@code u} lists the targets of {@code u} in rising order, each once, with finite
 *     positive weights and without {@code u} itself. An undirected edge stands in both its rows.
 * @param loops the weight of each node's self-loop, or zero; it may end early. They stand apart, so
 *     that only {@link #withLoops} shows them.
 */
public record Graph(Csr edges, boolean directed, float[] loops) {
  private static final float[] NO_LOOPS = {};

  public Graph(Csr edges, boolean directed) {
    this(edges, directed, NO_LOOPS);
  }

  /** For walks and sampled edges alone: the self-loops stand among the edges. */
  public Graph withLoops() {
    if (loops.length == 0) {
      return this;
    }
    Csr own = Csr.diagonal(nodes(), this::loop).filter((node, _) -> loop(node) > 0);
    return new Graph(edges.merge(own, Math::max), directed);
  }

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
    Csr inside = edges.select(members).transpose().select(members).transpose();
    return new Graph(inside, directed, loopsBy(members.length, node -> loop(members[node])));
  }

  /** The same edges, with weights that average 1 as those of a file do. */
  public Graph withUnitMean() {
    Csr scaled = edges.withUnitMean();
    double scale = edges.entries() == 0 ? 1 : (double) scaled.values()[0] / edges.values()[0];
    return new Graph(scaled, directed, loopsBy(loops.length, node -> scale * loops[node]));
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

  private float loop(int node) {
    return node < loops.length ? loops[node] : 0;
  }

  private float[] loopsBy(int count, IntToDoubleFunction weight) {
    return loops.length == 0 ? NO_LOOPS : Csr.diagonal(count, weight).values();
  }
}
