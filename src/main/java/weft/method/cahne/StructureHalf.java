package weft.method.cahne;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Diffusion;
import weft.method.EdgeLoss;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Parameter;
import weft.network.Graph;

/** A free vector for each node, trained on the edges with their sources' importance as weights. */
final class StructureHalf implements Learner {
  private static final int START_ROUNDS = 12;
  private static final float START_REACH = 0.95f;

  private final Cahne settings;
  private final Neighbourhoods neighbourhoods;
  private final Backend ops;
  private final Seed seed;
  private final Parameter table;
  private final Clock clock;

  StructureHalf(
      Cahne settings, Neighbourhoods neighbourhoods, Job job, Graph graph, Matrix vectors) {
    this.settings = settings;
    this.neighbourhoods = neighbourhoods;
    ops = job.backend();
    seed = job.seed().child("structure");
    if (settings.start() == Cahne.Start.RANDOM) {
      ops.fillUniform(vectors, 1, seed.child("start"));
    } else {
      diffuseNoise(graph, vectors);
    }
    ops.normalizeRows(vectors, 1);
    table = Parameter.of(ops, vectors);
    clock = ops.clock();
  }

  @Override
  public Steps on(Graph graph) {
    float[] importance = neighbourhoods.importance(graph);
    Csr weighted = graph.edges().map((source, _, weight) -> weight * importance[source]);
    NegativeSampling loss =
        EdgeLoss.of(ops, graph.edges(), weighted, settings.negatives(), table.values().columns());
    Seed draws = seed.child("negatives");
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(table.values(), draws, clock, table.gradient());
          table.update(ops, (float) settings.learningRate(), clock);
        };
    return new Steps(ops.replayable(step), loss::loss);
  }

  /** Random vectors spread over the graph, so that nearby nodes start alike. */
  private void diffuseNoise(Graph graph, Matrix vectors) {
    try (Scope _ = ops.scope()) {
      Matrix noise = ops.zerosLike(vectors);
      ops.fillUniform(noise, 1, seed.child("start"));
      new Diffusion(ops, graph.neighbours(), START_ROUNDS, START_REACH)
          .apply(noise, ops.zerosLike(vectors), vectors);
    }
  }
}
