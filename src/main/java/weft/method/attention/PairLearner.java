package weft.method.attention;

import java.util.List;
import weft.compute.Backend;
import weft.compute.Scope;
import weft.compute.TrainingOps.Clock;
import weft.core.Seed;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Parameter;
import weft.network.Graph;

/** Steps over freshly drawn edges. Before and after each, the encoder matches the weights. */
abstract class PairLearner implements Learner {
  final Backend ops;

  private final PairEncoder encoder;
  private final Seed seed;
  private final Clock clock;
  private int steps;
  private double loss;

  /** Writes every weight's gradient for the sides of some {@link EdgeDraws}; returns the loss. */
  @FunctionalInterface
  interface Gradient {
    double at(int[] sides);
  }

  PairLearner(Job job, PairEncoder encoder) {
    this.encoder = encoder;
    ops = job.backend();
    seed = job.seed().child("edges");
    clock = ops.clock();
  }

  abstract EdgeDraws draws(Graph graph);

  /** Makes room for a number of sides. A call leaves small things in the current scope. */
  abstract Gradient gradient(int sides);

  abstract void update(Clock clock);

  abstract List<Parameter> parameters();

  @Override
  public final State state() {
    return new State(this::tick, parameters());
  }

  private void tick() {
    steps++;
    clock.tick();
  }

  @Override
  public final Steps on(Graph graph) {
    EdgeDraws draws = draws(graph);
    Gradient gradient = gradient(draws.sideCount());
    encoder.encode();
    Runnable step =
        () -> {
          try (Scope _ = ops.scope()) {
            loss = gradient.at(draws.draw(seed.child(steps)));
          }
          tick();
          update(clock);
          encoder.encode();
        };
    return new Steps(step, () -> loss / draws.count() * graph.edges().entries());
  }
}
