package weft.method;

import java.util.function.Function;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Seed;
import weft.network.Graph;

/** A table whose rows are the weights themselves, trained from the values that it holds. */
public final class FreeVectors implements Learner {
  private final Backend ops;
  private final Parameter table;
  private final Function<Graph, NegativeSampling> lossOn;
  private final float rate;
  private final Seed draws;
  private final Clock clock;

  public FreeVectors(
      Backend ops, Matrix table, Function<Graph, NegativeSampling> lossOn, double rate, Seed seed) {
    this.ops = ops;
    this.table = Parameter.of(ops, table);
    this.lossOn = lossOn;
    this.rate = (float) rate;
    draws = seed.child("negatives");
    clock = ops.clock();
  }

  @Override
  public Steps on(Graph graph) {
    NegativeSampling loss = lossOn.apply(graph);
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(table.values(), draws, clock, table.gradient());
          table.update(ops, rate, clock);
        };
    return new Steps(ops.replayable(step), loss::loss);
  }

  @Override
  public State state() {
    return State.of(clock, table);
  }
}
