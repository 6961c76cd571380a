package weft.method;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Seed;
import weft.core.Workers;
import weft.network.Graph;

/** The random walk on a graph: P = D⁻¹ A, and estimates of its powers. */
final class Transitions {
  private Transitions() {}

  /** The adjacency A, which is A + Aᵀ for a directed graph. */
  static Csr adjacency(Graph graph) {
    Csr edges = graph.edges();
    return graph.directed()
        ? edges.merge(edges.transpose(), (a, b) -> Math.min(a + b, Float.MAX_VALUE))
        : edges;
  }

  /**
   * An unbiased estimate of {@code reached} × P. Each row's mass is shared among about {@code
   * walkers} walkers, at least one for each entry. Those on a node spread evenly over its edges,
   * and take all of them, exactly, if they are enough.
   */
  static Csr sampleStep(Csr reached, Csr p, int walkers, Seed seed, Workers workers) {
    double[] upTo = new double[p.entries()];
    for (int node = 0; node < p.rows(); node++) {
      for (int edge = p.start(node); edge < p.end(node); edge++) {
        upTo[edge] = p.values()[edge] + (edge == p.start(node) ? 0 : upTo[edge - 1]);
      }
    }
    CsrBuilder.RowWriter step =
        (row, next) -> {
          for (int entry = reached.start(row); entry < reached.end(row); entry++) {
            int node = reached.indices()[entry];
            float mass = reached.values()[entry];
            int count = Math.max(1, Math.round(mass * walkers));
            if (p.length(node) <= count) {
              for (int edge = p.start(node); edge < p.end(node); edge++) {
                next.add(p.indices()[edge], mass * p.values()[edge]);
              }
              continue;
            }
            double offset = seed.uniform(entry);
            for (int walker = 0; walker < count; walker++) {
              double point = (walker + offset) / count;
              int found = Arrays.binarySearch(upTo, p.start(node), p.end(node) - 1, point);
              next.add(p.indices()[found < 0 ? ~found : found + 1], mass / count);
            }
          }
        };
    return CsrBuilder.build(reached.rows(), p.columns(), workers, () -> step);
  }
}
