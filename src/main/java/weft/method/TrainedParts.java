package weft.method;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntPredicate;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.network.Graph;

/** Trains the parts of a vector one after the other, and keeps what a model says of each. */
public final class TrainedParts {

  private final Backend ops;
  private final Graph graph;
  private final Trainer trainer;
  private final Checkpoints checkpoints;
  private final Map<String, double[]> outcomes = new LinkedHashMap<>();

  public TrainedParts(Job job, Graph graph, int steps) {
    this.graph = graph;
    ops = job.backend();
    checkpoints = job.checkpoints();
    trainer = new Trainer(job, graph, steps);
  }

  /** As {@link Trainer#train}. The part's name opens the names of its facts. */
  public void train(String part, Function<Graph, Learner> start, Matrix vectors) {
    Trainer.Outcome outcome = trainer.train(part, start, vectors);
    double[] kept = numbersOf(part);
    kept[0] = outcome.steps();
    kept[1] = outcome.heldOutAuc();
    kept[2] = outcome.loss();
    kept[3] = outcome.secondsPerStep();
  }

  /** A {@link Checkpoints#stage} that trains the part of that name, in a scope of its own. */
  public void stage(String part, Runnable work) {
    checkpoints.keep(part + " outcome", numbersOf(part));
    checkpoints.stage(
        part,
        () -> {
          try (Scope _ = ops.scope()) {
            work.run();
          }
        });
  }

  private double[] numbersOf(String part) {
    return outcomes.computeIfAbsent(part, _ -> new double[4]);
  }

  /** A part that knows nothing of a node is zero: at full length, it would invent likenesses. */
  public void export(
      Matrix part, float length, IntPredicate informed, Table vectors, int firstColumn) {
    ops.normalizeRows(part, length);
    ops.download(part, vectors, firstColumn);
    for (int node = 0; node < vectors.rows(); node++) {
      for (int column = 0; column < part.columns() && !informed.test(node); column++) {
        vectors.set(node, firstColumn + column, 0);
      }
    }
  }

  public Embedding embedding(Table vectors, Map<String, Table> tables) {
    Map<String, Number> facts = new LinkedHashMap<>();
    outcomes.forEach(
        (part, kept) ->
            new Trainer.Outcome((int) kept[0], kept[1], kept[2], kept[3])
                .facts()
                .forEach((name, value) -> facts.put(part + " " + name, value)));
    double secondsPerPass = outcomes.values().stream().mapToDouble(kept -> kept[3]).sum();
    double edges = graph.edges().entries();
    return new Embedding(
        vectors,
        tables,
        facts,
        secondsPerPass > 0 ? Map.of("edges/s", edges / secondsPerPass) : Map.of());
  }
}
