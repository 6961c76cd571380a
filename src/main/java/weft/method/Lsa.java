package weft.method;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * Latent semantic analysis (Deerwester et al. 1990): with X ≈ U S Vᵀ, a document is its row of X V.
 * Links play no part.
 *
 * <p>Departures: X is the {@link ContentRows} that all methods share, with sublinear counts; and
 * rows are exported at unit length, since the method's score is the cosine.
 */
public record Lsa(int dim) implements Method.Inductive, Method.Streamable, AmongWords {
  private static final Setting<Integer> DIM = Setting.dim(256);
  private static final int POWER_ITERATIONS = 4;

  public static final Recipe RECIPE =
      new Recipe(
          "lsa",
          "the leading singular vectors of tf-idf; ignores links (Deerwester et al. 1990)",
          Recipe.Needs.CONTENT,
          List.of(DIM),
          given -> new Lsa(given.get(DIM)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint svd = RandomizedSvd.footprint(size, size.nodes(), size.columns(), dim);
    return size.content()
        .plus(
            size.matrix(size.columns(), dim),
            svd.or(size.tall(dim)),
            size.result(size.nodes() + size.columns(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    Backend ops = job.backend();
    job.progress().stage("factorising the content");
    try (Scope _ = ops.scope()) {
      ContentRows rows = ContentRows.of(network.content(), job);
      Matrix axes = ops.zeros(rows.plain().columns(), dim);
      RandomizedSvd.rightVectors(
          ops, rows.plain(), POWER_ITERATIONS, job.seed().child("lsa"), axes);
      Map<String, Table> parts = new HashMap<>(Map.of("axes", ops.download(axes)));
      rows.saveTo(parts);
      Matrix vectors = rows.plain().times(ops, axes);
      ops.normalizeRows(vectors, 1);
      return new Embedding(ops.download(vectors), parts, Map.of());
    }
  }

  /** A newcomer that comes with links is also drawn towards its neighbours. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Placement placement = new Placement(job.backend(), model, newcomers);
    try (Scope _ = job.backend().scope()) {
      placement.fill(0, placement.encoded(model.part("axes"), job), 1);
    }
    return placement.vectors();
  }

  @Override
  public boolean hasNetworkKeywords() {
    return false;
  }

  @Override
  public WordGeometry geometry(Embedding model) {
    return WordGeometry.ofTfIdf(model, "axes", 0);
  }
}
