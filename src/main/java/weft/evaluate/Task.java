package weft.evaluate;

import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.method.Job;
import weft.method.Method;
import weft.network.Labels;
import weft.network.Network;

/** A way to measure vectors, with its settings fixed. It draws its splits from the job's seed. */
public sealed interface Task {
  /** Refuses a network that the task cannot be run on, before anything is trained. */
  void check(Network network, @Nullable Labels labels);

  /** Whether it needs a method that can place nodes which training did not see. */
  default boolean embedsNewNodes() {
    return false;
  }

  /** Scores ready vectors, which have a row for each node. */
  non-sealed interface OnVectors extends Task {
    Scores score(Table vectors, Network network, @Nullable Labels labels, Job job);
  }

  /** Hides edges or nodes from a method, and so trains it itself. */
  non-sealed interface HeldOut extends Task {
    Scores score(Method method, Network network, @Nullable Labels labels, Job job);
  }
}
