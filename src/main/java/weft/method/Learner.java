package weft.method;

import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import weft.compute.Matrix;
import weft.compute.TrainingOps.Clock;
import weft.network.Graph;

/** Weights that improve by gradient steps, and the node vectors that they give. */
public interface Learner {
  /** Prepares steps over a graph's edges. The weights carry on from where they are. */
  Steps on(Graph graph);

  /** All that a step hands to the next. {@link #on} must derive the rest. */
  State state();

  /**
   * What a checkpoint needs.
   *
   * @param clock one tick of it stands for a step that an earlier run took
   */
  record State(Clock clock, List<Parameter> parameters) {
    public static State of(Clock clock, Parameter... parameters) {
      return new State(clock, List.of(parameters));
    }

    List<Matrix> matrices() {
      return parameters.stream().flatMap(p -> Stream.of(p.values(), p.mean(), p.square())).toList();
    }
  }

  /**
   * Training on one graph. Before and after each step, any vectors that the learner keeps match the
   * weights.
   *
   * @param loss the latest step's, summed over the edges
   */
  record Steps(Runnable step, DoubleSupplier loss) {}
}
