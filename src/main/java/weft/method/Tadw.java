package weft.method;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.WeftException;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * TADW (Yang, Liu, Zhao, Sun and Chang 2015): minimise ‖M − W H Fᵀ‖² + λ/2 (‖W‖² + ‖H‖²), where M =
 * (P + P²)/2 for the transition matrix P, and F holds the content's leading left singular vectors.
 * A node's vector is its rows of W and of F S Hᵀ, with S the singular values.
 *
 * <p>Since FᵀF = I, the optimum has a closed form: with M F ≈ U diag(s) Vᵀ and c = √(s − λ/2), W =
 * U diag(c) and H = diag(c) Vᵀ. That replaces the paper's alternating steps. Other departures: the
 * content is the shared {@link ContentRows}; direction is ignored; and each half is exported at
 * unit length, so that the dot product is a link score.
 */
public record Tadw(int dim, int contentRank, double penalty)
    implements Method.Inductive, Method.Streamable {
  private static final Setting<Integer> DIM = Setting.dim(160);
  private static final Setting<Integer> RANK =
      Setting.whole("content-rank", 200, 1, 1024, "Singular vectors of the content to keep.");
  private static final Setting<Double> PENALTY =
      Setting.real("penalty", 0.2, 0, 100, "The weight of the factors' squares, lambda.");
  private static final int POWER_ITERATIONS = 2;
  private static final String ENCODER = "encoder";

  public static final Recipe RECIPE =
      new Recipe(
          "tadw",
          "factorises two-step walks through the content (Yang et al. 2015)",
          Recipe.Needs.EDGES_AND_CONTENT,
          List.of(DIM, RANK, PENALTY),
          given -> new Tadw(given.get(DIM), given.get(RANK), given.get(PENALTY)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint axes = size.matrix(size.columns(), contentRank);
    Footprint svd = RandomizedSvd.footprint(size, size.nodes(), size.columns(), contentRank);
    Footprint walking = size.tall(contentRank).plus(size.graph().times(2));
    Footprint halves = size.matrix(2 * size.nodes() + size.columns(), dim - dim / 2);
    return size.content()
        .plus(
            axes,
            svd.or(axes.plus(size.tall(contentRank), walking.or(halves))),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    Backend ops = job.backend();
    Seed seed = job.seed().child("tadw");
    try (Scope _ = ops.scope()) {
      job.progress().stage("factorising the content");
      ContentRows rows = ContentRows.of(network.content(), job);
      Matrix axes = ops.zeros(rows.plain().columns(), contentRank);
      double[] values = RandomizedSvd.rightVectors(ops, rows.plain(), POWER_ITERATIONS, seed, axes);
      Matrix toF = ops.zerosLike(axes);
      Operators.scaleColumns(ops, axes, k -> values[k] > 0 ? 1 / values[k] : 0, toF);
      Matrix g = rows.plain().times(ops, toF);

      job.progress().stage("factorising the walks");
      walk(ops, network.graph().neighbours(), g);
      Matrix right = ops.zeros(contentRank, dim - dim / 2);
      double[] s = RandomizedSvd.exactRightVectors(ops, g, right);
      double[] c = Arrays.stream(s).map(x -> Math.sqrt(Math.max(0, x - penalty / 2))).toArray();
      WeftException.require(
          c[0] > 0 || s[0] == 0,
          "--penalty %s leaves nothing of the vectors; keep it below %.3g",
          penalty,
          2 * s[0]);
      Table v = ops.download(right);

      Table vectors = Table.zeros(network.nodes(), dim);
      if (dim > 1) {
        Table toW =
            Table.of(contentRank, dim / 2, (i, k) -> c[k] > 0 ? v.get(i, k) * c[k] / s[k] : 0);
        export(ops, Operators.of(ops, g).times(ops, ops.upload(toW)), vectors, 0);
      }
      Table transposedH = Table.of(contentRank, v.columns(), (i, k) -> v.get(i, k) * c[k]);
      Matrix encoder = Operators.of(ops, axes).times(ops, ops.upload(transposedH));
      export(ops, rows.plain().times(ops, encoder), vectors, dim / 2);
      Map<String, Table> parts = new HashMap<>(Map.of(ENCODER, ops.download(encoder)));
      rows.saveTo(parts);
      return new Embedding(vectors, parts, Map.of());
    }
  }

  /** The content gives the second half only; the first is the known neighbours'. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      if (dim > 1) {
        placement.fill(0, ops.zeros(newcomers.ids().size(), dim / 2), 1);
      }
      placement.fill(dim / 2, placement.encoded(model.part(ENCODER), job), 1);
    }
    return placement.vectors();
  }

  /** F becomes M F. */
  private static void walk(Backend ops, Csr neighbours, Matrix f) {
    Csr p = neighbours.withUnitSums();
    try (Scope _ = ops.scope()) {
      Sparse halfStep = ops.sparse(p.map((_, _, chance) -> chance / 2));
      Sparse step = ops.sparse(p);
      Matrix once = ops.zerosLike(f);
      ops.multiply(halfStep, f, once);
      ops.multiply(step, once, 1, once, f);
    }
  }

  private static void export(Backend ops, Matrix half, Table vectors, int firstColumn) {
    ops.normalizeRows(half, 1);
    ops.download(half, vectors, firstColumn);
  }
}
