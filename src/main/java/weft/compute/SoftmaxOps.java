package weft.compute;

import weft.compute.TrainingOps.Clock;
import weft.core.Csr;
import weft.core.Seed;

/** The step of methods that predict an edge's target among a few noise nodes. */
public interface SoftmaxOps {
  /** The most noise nodes of one source: one for each lane of a warp. */
  int MOST_NOISE = 32;

  /** Prepares the loss over a square matrix of edges with sorted rows. */
  SampledSoftmax sampledSoftmax(Csr edges, int noise);

  /**
   * Σ over edges (i, j) of weight × (ln(exp(x_i·y_j) + Σ_z exp(x_i·y_z)) − x_i·y_j).
   *
   * <p>A step draws one {@link #shift} for each noise node, and source i meets z = (i + shift) mod
   * n. Its noise is then uniform and independent, and a target knows whose noise it is without an
   * index, so it can gather its own gradient.
   */
  interface SampledSoftmax {
    /** Draws this step's noise, and writes the gradients at x and y. */
    void gradient(Matrix x, Matrix y, Seed seed, Clock clock, Matrix xGradient, Matrix yGradient);

    /** The loss at the latest {@link #gradient}. */
    double loss();
  }

  static int shift(Seed seed, int step, int draw, int nodes) {
    return seed.below((long) step * MOST_NOISE + draw, nodes);
  }

  /** The preconditions of {@link #sampledSoftmax}. */
  static void requireShapes(Csr edges, int noise) {
    Shapes.require(edges.rows() == edges.columns(), "the edges must be square");
    Shapes.require(noise >= 1 && noise <= MOST_NOISE, "too much noise, or none");
    Shapes.sparse(edges);
  }
}
