package weft.method.cahne;

import java.util.function.Function;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Diffusion;
import weft.method.EdgeLoss;
import weft.method.FreeVectors;
import weft.method.Job;
import weft.method.Learner;
import weft.network.Graph;

/** A free vector for each node, trained on the edges with their sources' importance as weights. */
final class StructureHalf {
  private static final int START_ROUNDS = 12;
  private static final float START_REACH = 0.95f;

  /** Beside a warm start, the usual one counts only where that knows nothing of a node. */
  private static final float TRACE = 0.01f;

  private StructureHalf() {}

  static Learner start(
      Cahne settings,
      Neighbourhoods neighbourhoods,
      Job job,
      Graph graph,
      Matrix vectors,
      boolean warm) {
    Backend ops = job.backend();
    Seed seed = job.seed().child("structure");
    if (settings.start() == Cahne.Start.RANDOM) {
      ops.fillUniform(vectors, 1, seed.child("start"));
    } else {
      diffuseNoise(ops, graph, seed, vectors);
    }
    if (warm) {
      ops.normalizeRows(vectors, TRACE);
      job.warm().addNodes(ops, graph, 0, 1, vectors);
    }
    ops.normalizeRows(vectors, 1);
    Function<Graph, NegativeSampling> loss =
        on -> {
          float[] importance = neighbourhoods.importance(on);
          Csr weighted = on.edges().map((source, _, weight) -> weight * importance[source]);
          return EdgeLoss.of(ops, on.edges(), weighted, settings.negatives(), vectors.columns());
        };
    return new FreeVectors(ops, vectors, loss, settings.learningRate(), seed);
  }

  /** Random vectors spread over the graph, so that nearby nodes start alike. */
  private static void diffuseNoise(Backend ops, Graph graph, Seed seed, Matrix vectors) {
    try (Scope _ = ops.scope()) {
      Matrix noise = ops.zerosLike(vectors);
      ops.fillUniform(noise, 1, seed.child("start"));
      new Diffusion(ops, graph.neighbours(), START_ROUNDS, START_REACH)
          .apply(noise, ops.zerosLike(vectors), vectors);
    }
  }
}
