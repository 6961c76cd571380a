package weft.method.skipgram;

import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.SkipGramOps.Tables;
import weft.core.Seed;
import weft.core.Table;
import weft.core.sampling.Pairs;
import weft.core.sampling.Tile;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Setting;
import weft.network.Graph;
import weft.network.Network;

/**
 * LINE (Tang et al. 2015): negative sampling on edges drawn by weight. The first order scores an
 * edge x_u·x_v, and the second x_u·y_v.
 */
public record Line(int dim, Order order, int samples, Descent descent)
    implements OnNodeTables, Method.OnLoops {
  /** What nearness means: being linked, or having the same neighbours. */
  public enum Order {
    FIRST,
    SECOND,
    BOTH
  }

  /** Longer starts hold on to the old rows, which are sums and so fit neither table. */
  private static final float WARM_LENGTH = 0.5f;

  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Order> ORDER =
      Setting.choice("order", Order.BOTH, "first, second, or both side by side.");
  private static final Descent.Defaults DESCENT = new Descent.Defaults(5, Tile.INPUTS, 0.025);

  public static final Recipe RECIPE =
      new Recipe(
          "line",
          "negative sampling on edges, of first and second order (Tang et al. 2015)",
          Recipe.Needs.EDGES,
          Setting.join(List.of(DIM, ORDER, Descent.SAMPLES), DESCENT.settings()),
          given ->
              new Line(
                  given.get(DIM),
                  given.get(ORDER),
                  given.get(Descent.SAMPLES),
                  DESCENT.given(given)));

  @Override
  public Footprint footprint(Extent size) {
    int width = order == Order.BOTH ? Math.ceilDiv(dim, 2) : dim;
    return OnNodeTables.footprint(size, width)
        .plus(size.sparse(0, size.links()), size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge(RECIPE.name());
    Graph graph = network.graph().withLoops();
    Pairs pairs = Pairs.byWeight(graph.edges());
    double[] degrees = graph.strengths();
    double[] noise = Descent.flattened(degrees);
    long linked = Arrays.stream(degrees).filter(degree -> degree > 0).count();
    long tiles = Math.ceilDiv(samples * linked, Tile.INPUTS);
    List<Order> orders =
        order != Order.BOTH
            ? List.of(order)
            : dim == 1 ? List.of(Order.FIRST) : List.of(Order.FIRST, Order.SECOND);
    Table vectors = Table.zeros(graph.nodes(), dim);
    job.checkpoints().keep("vectors", vectors);
    Descent.Outcome outcome = Descent.Outcome.NONE;
    Backend ops = job.backend();
    int column = 0;
    for (Order part : orders) {
      int width = column == 0 ? Math.ceilDiv(dim, orders.size()) : dim - column;
      job.progress().stage("training the " + Setting.plain(part) + " order");
      Seed seed = job.seed().child("line").child(part.name());
      int firstColumn = column;
      Supplier<Descent.Outcome> training =
          () -> {
            try (Scope _ = ops.scope()) {
              Matrix x = Vectors.start(ops, graph.nodes(), width, seed);
              Matrix y = ops.zerosLike(x);
              boolean first = part == Order.FIRST;
              job.warm().addNodes(ops, graph, firstColumn, WARM_LENGTH, x, first ? x : y);
              Descent.Outcome trained =
                  descent.run(pairs, tiles, noise, new Tables(x, first ? x : y), seed, job);
              Vectors.merge(ops, new Tables(x, y), node -> degrees[node] > 0);
              ops.normalizeRows(y, (float) Math.sqrt(1.0 / orders.size()));
              ops.download(y, vectors, firstColumn);
              return trained;
            }
          };
      outcome = outcome.then(Descent.Outcome.ofStage(part.name(), job, training));
      column += width;
    }
    return outcome.embedding(vectors);
  }
}
