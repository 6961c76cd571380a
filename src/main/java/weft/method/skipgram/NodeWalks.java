package weft.method.skipgram;

import java.util.List;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.SkipGramOps.Tables;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.sampling.Walks;
import weft.core.sampling.Walks.Bias;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Settings;
import weft.network.Graph;
import weft.network.Network;

/**
 * DeepWalk (Perozzi, Al-Rfou and Skiena 2014) and node2vec (Grover and Leskovec 2016): skip-gram
 * with negative sampling on random walks. They differ in the walks' bias alone.
 *
 * <p>Departures: a node's vector is the sum of its two rows, centred and at unit length; and noise
 * goes by degree, since visits are never counted.
 */
public record NodeWalks(int dim, Walking walking, Bias bias, Descent descent)
    implements OnNodeTables, Method.OnLoops {
  private static final int STEPS_TO_FEEL_WEIGHTS = 8;
  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Double> P =
      Setting.real("p", 1, 0.01, 100, "A step back is 1/p times as likely.");
  private static final Setting<Double> Q =
      Setting.real("q", 1, 0.01, 100, "A step away is 1/q times as likely.");
  private static final Descent.Defaults DESCENT = new Descent.Defaults(5, 24, 0.025);

  public static final Recipe DEEPWALK =
      new Recipe(
          "deepwalk",
          "skip-gram on random walks (Perozzi et al. 2014)",
          Recipe.Needs.EDGES,
          Setting.join(List.of(DIM), Walking.SETTINGS, DESCENT.settings()),
          given -> of(given, Bias.NONE));

  public static final Recipe NODE2VEC =
      new Recipe(
          "node2vec",
          "skip-gram on biased random walks (Grover and Leskovec 2016)",
          Recipe.Needs.EDGES,
          Setting.join(List.of(DIM, P, Q), Walking.SETTINGS, DESCENT.settings()),
          given -> of(given, Bias.of(given.get(P), given.get(Q))));

  private static NodeWalks of(Settings given, Bias bias) {
    return new NodeWalks(given.get(DIM), Walking.of(given), bias, DESCENT.given(given));
  }

  @Override
  public Footprint footprint(Extent size) {
    return OnNodeTables.footprint(size, dim)
        .plus(size.sparse(0, size.links() / 2), size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge("a random walk");
    Backend ops = job.backend();
    Seed seed = job.seed().child("walks");
    job.progress().stage("training on walks");
    Graph graph = network.graph().withLoops();
    Walks sampler = walking.over(graph, bias, seed);
    try (Scope _ = ops.scope()) {
      Matrix x = Vectors.start(ops, network.nodes(), dim, seed);
      Tables tables = new Tables(x, ops.zerosLike(x));
      job.warm().addNodes(ops, network.graph(), 0, Vectors.WARM_LENGTH, x, tables.targets());
      double[] degrees = degrees(graph, sampler.steps());
      long count = Math.round(walking.passes(sampler, seed) * sampler.starts().length);
      Descent.Outcome outcome =
          descent.run(sampler, count, Descent.flattened(degrees), tables, seed, job);
      Vectors.merge(ops, tables, node -> degrees[node] > 0);
      ops.normalizeRows(tables.targets(), 1);
      return outcome.embedding(ops.download(tables.targets()));
    }
  }

  /**
   * Stands for the visits. Weighted degrees would not: a walk is too short to find a heavy edge as
   * often as its weight says, and one such edge would become all the noise.
   */
  private static double[] degrees(Graph graph, Csr steps) {
    if (graph.edges().hasEqualValues()) {
      return graph.strengths();
    }
    double[] here = new Graph(steps.map((_, _, _) -> 1), graph.directed()).strengths();
    double[] sums = here.clone();
    for (int step = 0; step < STEPS_TO_FEEL_WEIGHTS; step++) {
      here = Walking.step(steps, here);
      for (int node = 0; node < sums.length; node++) {
        sums[node] += here[node];
      }
    }
    return sums;
  }
}
