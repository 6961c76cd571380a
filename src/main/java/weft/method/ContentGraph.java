package weft.method;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.network.Content;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;

/** A graph for nodes that come without one: each is linked to those whose content is most alike. */
public final class ContentGraph {
  public static final int MOST_NEIGHBOURS = 100;

  private static final int DIMENSIONS = 128;
  private static final int POWER_ITERATIONS = 2;

  private ContentGraph() {}

  /** What {@link #of} holds at its peak. */
  public static Footprint footprint(Extent size) {
    int width = (int) Math.min(DIMENSIONS, size.columns());
    return size.content()
        .plus(
            size.centring(size.columns()), size.matrix(2 * (size.nodes() + size.columns()), width));
  }

  /**
   * A method that builds this graph in place of a network's own, and then does as the given one.
   */
  public static Method before(Method method, int neighbours) {
    Method linking =
        (network, job) -> {
          Graph built = of(network.content(), neighbours, job);
          return method
              .fit(network.withGraph(built), job)
              .withFact("built edges", built.edgeCount());
        };
    if (!(method instanceof Method.Inductive inductive)) {
      return linking;
    }
    return new Method.Inductive() {
      @Override
      public Embedding fit(Network network, Job job) {
        return linking.fit(network, job);
      }

      @Override
      public Table embed(Embedding model, Newcomers newcomers, Job job) {
        return inductive.embed(model, newcomers, job);
      }
    };
  }

  /** An edge weighs as the cosine of its ends' leading principal components. */
  public static Graph of(Content content, int neighbours, Job job) {
    job.progress().stage("linking similar nodes");
    Backend ops = job.backend();
    Seed seed = job.seed().child("content graph");
    try (Scope _ = ops.scope()) {
      ContentRows rows = ContentRows.of(content, job);
      Operator centred = rows.centred(rows.means());
      Matrix axes = ops.zeros(centred.columns(), centred.mostRank(DIMENSIONS));
      Matrix components = ops.zeros(content.nodes(), axes.columns());
      RandomizedSvd.rightSubspace(ops, centred, POWER_ITERATIONS, seed, axes);
      centred.forward().apply(axes, components);
      ops.normalizeRows(components, 1);
      Csr similar = NearestNeighbours.of(ops, components, neighbours, seed.child("cells"));
      return new Graph(similar.withUnitMean(), false);
    }
  }
}
