package weft.method.weave;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.AmongWords;
import weft.method.ContentRows;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Operator;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.WordGeometry;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * weave: a node's vector is [√(1−m) T, √m S, √w p]. T is its content projected on word vectors that
 * are fitted to the graph, and then diffused over it; S is the same with its neighbours for words;
 * p is its popularity. Rows of T and S are shortened by their {@link Crowding}. The {@link Tuner}
 * picks m, w and the rest on held-out links.
 *
 * <p>For new nodes, a ridge regression leads from the content to T and S.
 */
public record Weave(int dim) implements Method.Inductive, Method.Streamable, AmongWords {
  private static final int AUTOMATIC = 0;
  private static final int WITH_CONTENT = 256;
  private static final int LINKS_ALONE = 128;
  private static final Setting<Integer> DIM =
      Setting.whole(
          "dim",
          AUTOMATIC,
          0,
          Setting.MOST_DIMENSIONS,
          "The length of a vector; 0 takes "
              + WITH_CONTENT
              + " with text or features, else "
              + LINKS_ALONE
              + ".");

  public static final Recipe RECIPE =
      new Recipe(
          "weave",
          "content and links diffused over the graph, in closed form; tunes itself",
          Recipe.Needs.ANYTHING,
          List.of(DIM),
          given -> new Weave(given.get(DIM)));

  @Override
  public Footprint footprint(Extent size) {
    boolean hasContent = size.columns() > 0;
    int length = dim != AUTOMATIC ? dim : hasContent ? WITH_CONTENT : LINKS_ALONE;
    return Rehearsal.footprint(size.atMost(Tuner.MOST_NODES), length)
        .or(
            WeaveFit.footprint(size, length)
                .plus(size.result(size.nodes() + size.columns(), length)));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    WeftException.require(
        !network.content().isEmpty() || network.graph().edgeCount() > 0,
        "weave needs at least one edge, or texts or features");
    int usual = network.content().isEmpty() ? LINKS_ALONE : WITH_CONTENT;
    int length = dim == AUTOMATIC ? usual : dim;
    job.progress().stage("choosing settings on held-out edges");
    double[] chosen = new double[Tuner.Result.NUMBERS];
    job.checkpoints().keep("choice", chosen);
    job.checkpoints().stage("tuning", () -> Tuner.choose(network, length, job).writeTo(chosen));
    Tuner.Result tuned = Tuner.Result.of(chosen);
    Csr neighbours = network.graph().neighbours();
    Layout layout = Layout.of(length, tuned.choice(), neighbours);
    Map<String, Number> facts = tuned.choice().facts();
    layout.saveTo(facts);
    if (!Double.isNaN(tuned.auc())) {
      facts.put("held-out AUC", 100 * tuned.auc());
    }
    Embedding embedding =
        new Embedding(Table.zeros(network.nodes(), length), new HashMap<>(), facts);
    new WeaveFit(job, neighbours, tuned.choice(), layout, embedding).run(network.content());
    layout.writePopularity(neighbours, embedding.vectors());
    return embedding;
  }

  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Layout layout = Layout.of(model);
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      Operator rows =
          newcomers.content().isEmpty()
              ? null
              : ContentRows.of(newcomers.content(), model, job)
                  .centred(model.part(ContentRows.MEANS));
      for (Layout.Part part : layout.parts()) {
        Crowding crowding = new Crowding(model.part(part.crowding()));
        Matrix halves = ops.zeros(2 * newcomers.ids().size(), crowding.form().columns());
        if (rows != null) {
          rows.forward().apply(ops.upload(model.part(part.encoder())), halves.block(0, 2));
        }
        placement.blend(part.firstColumn(), halves.block(0, 2), 1);
        ops.download(
            crowding.scale(ops, halves, part.length()), placement.vectors(), part.firstColumn());
      }
    }
    layout.writePopularity(newcomers.links(), placement.vectors());
    return placement.vectors();
  }

  /** The encoder's rows serve as word vectors, in the first channel. */
  @Override
  public WordGeometry geometry(Embedding model) {
    return WordGeometry.ofTfIdf(model, Layout.of(model).parts().getFirst().encoder(), 0);
  }
}
