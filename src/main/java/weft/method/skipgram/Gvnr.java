package weft.method.skipgram;

import java.util.Arrays;
import java.util.List;
import weft.compute.Backend;
import weft.compute.Scope;
import weft.compute.SkipGramOps.Tables;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.sampling.Pairs;
import weft.core.sampling.Tile;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.network.Network;

/**
 * GVNR (Brochier, Guille and Velcin 2019): least squares of U_i·V_j against ln(1 + X_ij), over the
 * entries of {@link Cooccurrence} and as many random zeros.
 *
 * <p>Departures: plain gradient steps in place of Adam; no biases of their own, which the tables
 * absorb; and U + V is centred, with rows at unit length.
 */
public record Gvnr(int dim, Cooccurrence cooccurrence, int samples, Descent descent)
    implements OnNodeTables, Method.OnLoops {
  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Descent.Defaults DESCENT = new Descent.Defaults(1, Tile.INPUTS, 0.02);

  public static final Recipe RECIPE =
      new Recipe(
          "gvnr",
          "least squares on the log counts of random walks (Brochier et al. 2019)",
          Recipe.Needs.EDGES,
          Setting.join(
              List.of(DIM, Cooccurrence.LEAST, Descent.SAMPLES),
              Walking.SETTINGS,
              DESCENT.settings()),
          given ->
              new Gvnr(
                  given.get(DIM),
                  Cooccurrence.of(given),
                  given.get(Descent.SAMPLES),
                  DESCENT.given(given)));

  @Override
  public Footprint footprint(Extent size) {
    return OnNodeTables.footprint(size, dim)
        .plus(size.sparse(0, 1.5 * cooccurrence.entries(size)), size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    Seed seed = job.seed().child("gvnr");
    int nodes = network.nodes();
    job.progress().stage("counting meetings on walks");
    Csr counts =
        cooccurrence.count(network.graph().withLoops(), seed.child("walks"), job.workers());
    cooccurrence.requireMeetings(counts);
    Pairs pairs = Pairs.labelled(counts.map((_, _, count) -> Math.log1p(count)));
    double[] noise = new double[nodes];
    Arrays.setAll(noise, node -> Math.min(1, counts.length(node)));
    job.progress().stage("factorising them");
    try (Scope _ = ops.scope()) {
      Tables tables = new Tables(Vectors.start(ops, nodes, dim, seed), ops.zeros(nodes, dim));
      job.warm()
          .addNodes(
              ops, network.graph(), 0, Vectors.WARM_LENGTH, tables.inputs(), tables.targets());
      long tiles = Math.ceilDiv((long) samples * counts.filledRows(), Tile.INPUTS);
      Descent.Outcome outcome = descent.run(pairs, tiles, noise, tables, seed, job);
      Vectors.merge(ops, tables, node -> noise[node] > 0);
      ops.normalizeRows(tables.targets(), 1);
      return outcome.embedding(ops.download(tables.targets()));
    }
  }
}
