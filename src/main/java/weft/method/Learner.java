package weft.method;

import java.util.function.DoubleSupplier;
import weft.network.Graph;

/** Weights that improve by gradient steps, and the node vectors that they give. */
public interface Learner {
  /** Prepares steps over a graph's edges. The weights carry on from where they are. */
  Steps on(Graph graph);

  /**
   * Training on one graph. Before and after each step, any vectors that the learner keeps match the
   * weights.
   *
   * @param loss the latest step's, summed over the edges
   */
  record Steps(Runnable step, DoubleSupplier loss) {}
}
