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
import weft.method.ContentRows;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.Operator;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * weave: a node's vector is [√(1−m) T, √m S, √w p]. T is its content projected on word vectors that
 * are fitted to the graph, and then diffused over it; S is the same with its neighbours for words;
 * p is its popularity. The {@link Tuner} picks m, w and the rest on held-out links.
 *
 * <p>For new nodes, a ridge regression leads from the content to T and S.
 */
public record Weave(int dim) implements Method.Inductive {
  private static final Setting<Integer> DIM = Setting.dim(256);

  public static final Recipe RECIPE =
      new Recipe(
          "weave",
          "content and links diffused over the graph, in closed form; tunes itself",
          Recipe.Needs.ANYTHING,
          List.of(DIM),
          given -> new Weave(given.get(DIM)));

  @Override
  public Embedding fit(Network network, Job job) {
    WeftException.require(
        !network.content().isEmpty() || network.graph().edgeCount() > 0,
        "weave needs at least one edge, or texts or features");
    job.progress().stage("choosing settings on held-out edges");
    Tuner.Result tuned = Tuner.choose(network, dim, job);
    Csr neighbours = network.graph().neighbours();
    Layout layout = Layout.of(dim, tuned.choice(), neighbours);
    Map<String, Number> facts = tuned.choice().facts();
    layout.saveTo(facts);
    if (!Double.isNaN(tuned.auc())) {
      facts.put("held-out AUC", 100 * tuned.auc());
    }
    Embedding embedding = new Embedding(Table.zeros(network.nodes(), dim), new HashMap<>(), facts);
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
              : ContentRows.of(newcomers.content(), model, job).centred(model.part(WeaveFit.MEANS));
      for (Layout.Part part : layout.parts()) {
        Matrix own =
            rows == null
                ? ops.zeros(newcomers.ids().size(), part.columns())
                : rows.times(ops, ops.upload(model.part(part.encoder())));
        placement.fill(part.firstColumn(), own, part.length());
      }
    }
    layout.writePopularity(newcomers.links(), placement.vectors());
    return placement.vectors();
  }
}
