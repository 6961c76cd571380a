package weft.method.baselines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.SoftmaxOps;
import weft.core.Table;
import weft.method.ContentRows;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.TrainedParts;
import weft.method.Trainer;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * ASNE (Liao, He, Zhang and Chua 2018), as its authors' code has it. A node is h_i = [I_i, λ T_i
 * E], and an edge (i, j) costs −ln softmax_j(h_i·O_j + b_j), taken over j and a few noise nodes.
 * The vector is h_i + O_i, at unit length since the method's score is the cosine.
 *
 * <p>Departures: T is the {@link ContentRows} that all methods share; noise is uniform; a small
 * start; steps over the whole graph; and stopping on held-out edges.
 *
 * @param contentWeight λ
 * @param noise the noise nodes of a softmax
 */
public record Asne(int dim, double contentWeight, int noise, double learningRate, int steps)
    implements Method.Inductive {
  private static final String ENCODER = "encoder";
  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Double> CONTENT_WEIGHT =
      Setting.real("content-weight", 1, 0, 100, "The content half's weight beside the free half.");
  private static final Setting<Integer> NOISE =
      Setting.whole("negatives", 10, 1, SoftmaxOps.MOST_NOISE, "Noise nodes in each softmax.");
  private static final Setting<Double> RATE =
      Setting.real("learning-rate", 0.05, 1e-9, 1, "Adam's.");

  public static final Recipe RECIPE =
      new Recipe(
          "asne",
          "a free vector beside encoded content predicts the neighbours (Liao et al. 2018)",
          Recipe.Needs.EDGES_AND_CONTENT,
          List.of(DIM, Trainer.STEPS, RATE, NOISE, CONTENT_WEIGHT),
          given ->
              new Asne(
                  given.get(DIM),
                  given.get(CONTENT_WEIGHT),
                  given.get(NOISE),
                  given.get(RATE),
                  given.get(Trainer.STEPS)));

  int identityWidth() {
    return dim / 2;
  }

  int contentWidth() {
    return dim - identityWidth();
  }

  @Override
  public Footprint footprint(Extent size) {
    Footprint sources = size.tall(1 + dim).times(6).plus(size.tall(dim), size.tall(contentWidth()));
    return size.content()
        .plus(
            sources,
            size.tall(1 + identityWidth()).times(4),
            size.matrix(size.columns(), contentWidth()).times(4),
            size.sparse(4 * size.nodes(), 2 * size.links() + size.nodes() * noise / 2),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      ContentRows rows = ContentRows.of(network.content(), job);
      Matrix encoder = ops.zeros(rows.plain().columns(), contentWidth());
      Matrix vectors = ops.zeros(network.nodes(), dim);
      TrainedParts parts = new TrainedParts(job, network.graph(), steps);
      parts.train(
          "softmax", _ -> new AsneLearner(this, job, rows.plain(), encoder, vectors), vectors);
      Map<String, Table> tables = new HashMap<>(Map.of(ENCODER, ops.download(encoder)));
      rows.saveTo(tables);
      ops.normalizeRows(vectors, 1);
      return parts.embedding(ops.download(vectors), tables);
    }
  }

  /** A newcomer has the content half alone, and is drawn towards its known neighbours. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      Matrix own = ops.zeros(newcomers.ids().size(), dim);
      Matrix content = placement.encoded(model.part(ENCODER), job);
      ops.copyColumns(content, 0, own, identityWidth(), contentWidth());
      placement.fill(0, own, 1);
    }
    return placement.vectors();
  }
}
