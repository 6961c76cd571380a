package weft.method;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;
import weft.method.Recipe.Needs;
import weft.network.Content;
import weft.network.Features;
import weft.network.Network;

/**
 * TENE (Yang and Yang 2018): minimise ‖X − B Uᵀ‖² + α ‖Q − U Hᵀ‖² + β ‖T − Q Vᵀ‖² over non-negative
 * factors, by multiplicative updates. X is the proximity, T the text, and Q each node's membership
 * of text clusters.
 *
 * <p>The updates and defaults follow Karate Club's code: X = P, and the vector [B, Q]. Departures:
 * T is the shared {@link ContentRows}, where a negative feature counts, by its size, in a column of
 * its own; β is 100 rather than 0.1, at which such rows hardly count; zeros are not floored; and
 * each half has unit length, since the objective leaves their scales free, as then has the whole
 * row.
 *
 * @param hops X is P, or P + P²
 */
public record Tene(int dim, double alpha, double beta, int rounds, int hops, Output output)
    implements Method.Streamable {
  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Double> ALPHA =
      Setting.real("alpha", 0.1, 0.001, 1000, "How closely the text clusters follow the links.");
  private static final Setting<Double> BETA =
      Setting.real("beta", 100, 0.001, 1000, "How closely the text clusters follow the text.");
  private static final Setting<Integer> ROUNDS =
      Setting.whole("rounds", 200, 1, 100_000, "Updates of each factor.");
  private static final Setting<Integer> HOPS =
      Setting.whole("hops", 1, 1, 2, "The proximity is P, or with 2, P + P².");
  private static final Setting<Output> OUTPUT =
      Setting.choice(
          "factors",
          Output.BQ,
          "bq for links beside text clusters, or u for the factor that joins them.");

  public static final Recipe RECIPE =
      new Recipe(
          "tene",
          "non-negative factors of the links, guided by text clusters (Yang and Yang 2018)",
          Needs.EDGES_AND_CONTENT,
          List.of(DIM, ALPHA, BETA, ROUNDS, HOPS, OUTPUT),
          given ->
              new Tene(
                  given.get(DIM),
                  given.get(ALPHA),
                  given.get(BETA),
                  given.get(ROUNDS),
                  given.get(HOPS),
                  given.get(OUTPUT)));

  public enum Output {
    BQ,
    U
  }

  @Override
  public Footprint footprint(Extent size) {
    int width = output == Output.U ? dim : Math.ceilDiv(dim, 2);
    // Dense features become sparse ones, split by sign.
    Footprint split =
        size.featureEntries() < 0
            ? size.sparse(0, 1.5 * size.nodes() * size.features())
            : Footprint.NONE;
    return size.content()
        .plus(
            split,
            size.graph().times(2),
            size.matrix(3 * size.nodes() + size.columns(), width).times(3),
            size.result(size.nodes(), dim + width));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    RECIPE.requireContent(network.corpus().hasText(), network.content().features() != null);
    LinearAlgebra ops = job.backend();
    Table vectors = Table.zeros(network.nodes(), dim);
    try (Scope _ = ops.scope()) {
      Factors factors = new Factors(this, network, job);
      Checkpoints.Loop loop = job.checkpoints().loop("factors", ops, factors::values);
      for (int round = loop.done() + 1; round <= rounds; round++) {
        loop.reach(round - 1);
        job.progress().round("factorising, round " + round + " of " + rounds);
        factors.update();
      }
      Matrix first = output == Output.U ? factors.u.values : factors.b.values;
      ops.normalizeRows(first, 1);
      ops.download(first, vectors, 0);
      if (output == Output.BQ && dim > 1) {
        ops.normalizeRows(factors.q.values, 1);
        ops.download(factors.q.values, vectors, first.columns());
      }
    }
    try (Scope _ = ops.scope()) {
      Matrix rows = ops.upload(vectors);
      ops.normalizeRows(rows, 1);
      ops.download(rows, vectors, 0);
    }
    return new Embedding(vectors, Map.of(), Map.of());
  }

  /** The features above zero and then, if there are any, the sizes of those below. */
  static Csr splitBySign(Features features, Workers workers) {
    int width = features.columns();
    CsrBuilder.RowWriter writer =
        (node, row) -> {
          switch (features) {
            case Features.Sparse(Csr entries) -> {
              for (int entry = entries.start(node); entry < entries.end(node); entry++) {
                addBySign(row, entries.indices()[entry], width, entries.values()[entry]);
              }
            }
            case Features.Dense(Table values) -> {
              for (int column = 0; column < width; column++) {
                addBySign(row, column, width, values.get(node, column));
              }
            }
          }
        };
    Csr split = CsrBuilder.build(features.rows(), 2 * width, workers, () -> writer);
    boolean signed = Arrays.stream(split.indices()).anyMatch(column -> column >= width);
    return signed ? split : new Csr(width, split.offsets(), split.indices(), split.values());
  }

  private static void addBySign(CsrBuilder.Row row, int column, int width, float value) {
    if (value != 0) {
      row.add(value > 0 ? column : width + column, Math.abs(value));
    }
  }

  /** A factor, with room for its Gram matrix and the two sides of its update. */
  static final class Factor {
    final Matrix values;

    private final LinearAlgebra ops;
    private final Matrix above;
    private final Matrix below;
    private final Matrix gram;

    /** Starts uniform in [0, 1), but at zero in the rows that are not {@code alive}. */
    Factor(LinearAlgebra ops, int rows, int columns, IntPredicate alive, Seed seed) {
      this.ops = ops;
      values =
          ops.upload(
              Table.of(
                  rows,
                  columns,
                  (r, c) -> alive.test(r) ? seed.uniform((long) r * columns + c) : 0));
      above = ops.zerosLike(values);
      below = ops.zerosLike(values);
      gram = ops.zeros(columns, columns);
    }

    Matrix gram() {
      ops.transposeMultiply(values, values, gram);
      return gram;
    }

    /** values = values ∗ above / (values weights). */
    void update(Matrix weights) {
      ops.multiply(values, weights, 0, below);
      ops.multiplyByRatio(values, above, below);
    }
  }

  /** The problem and its five factors, on the device. */
  static final class Factors {
    final Factor b;
    final Factor u;
    final Factor q;
    final Factor v;
    final Factor h;

    private final Tene tene;
    private final LinearAlgebra ops;
    private final Sparse p;
    private final Sparse pTransposed;
    private final Operator t;
    private final Matrix identity;

    Factors(Tene tene, Network network, Job job) {
      this.tene = tene;
      ops = job.backend();
      Csr walk = Transitions.adjacency(network.graph()).withUnitSums();
      Features given = network.content().features();
      Csr features = given == null ? null : splitBySign(given, job.workers());
      Content content =
          new Content(network.corpus(), features == null ? null : new Features.Sparse(features));
      p = ops.sparse(walk);
      pTransposed = ops.sparse(walk.transpose());
      t = ContentRows.of(content, job).plain();
      int n = network.nodes();
      int d = Math.min(n, tene.output == Output.U ? tene.dim : Math.ceilDiv(tene.dim, 2));
      int c = Math.clamp(tene.output == Output.U ? tene.dim : tene.dim / 2, 1, n);
      IntPredicate known =
          node ->
              walk.length(node) > 0
                  || network.corpus().length(node) > 0
                  || (features != null && features.length(node) > 0);
      b = new Factor(ops, n, d, known, job.seed().child("B"));
      u = new Factor(ops, n, d, known, job.seed().child("U"));
      q = new Factor(ops, n, c, known, job.seed().child("Q"));
      v = new Factor(ops, t.columns(), c, _ -> true, job.seed().child("V"));
      h = new Factor(ops, c, d, _ -> true, job.seed().child("H"));
      identity = ops.upload(Table.of(c, c, (i, j) -> i == j ? 1 : 0));
    }

    List<Matrix> values() {
      return List.of(b.values, u.values, q.values, v.values, h.values);
    }

    void update() {
      float alpha = (float) tene.alpha;
      float ratio = (float) (tene.beta / tene.alpha);
      // B = B ∗ X U / (B UᵀU)
      proximity(p, u, 0, b);
      b.update(u.gram());
      // V = V ∗ Tᵀ Q / (V QᵀQ)
      t.backward().apply(q.values, v.above);
      v.update(q.gram());
      // H = H ∗ Qᵀ U / (H UᵀU)
      ops.transposeMultiply(q.values, u.values, h.above);
      h.update(u.gram);
      // U = U ∗ (Xᵀ B + α Q H) / (U (BᵀB + α HᵀH))
      ops.multiply(q.values, h.values, 0, u.above);
      proximity(pTransposed, b, alpha, u);
      Operators.add(ops, 1, b.gram(), alpha, h.gram());
      u.update(h.gram);
      // Q = Q ∗ (U Hᵀ + β/α T V) / (Q (I + β/α VᵀV))
      t.forward().apply(v.values, q.above);
      ops.multiplyByTranspose(u.values, h.values, ratio, q.above);
      Operators.add(ops, 1, identity, ratio, v.gram());
      q.update(v.gram);
    }

    /** to.above = X from + keep to.above, with X made of {@code step}. */
    private void proximity(Sparse step, Factor from, float keep, Factor to) {
      if (tene.hops == 2) {
        ops.multiply(step, from.values, 1, from.values, to.below);
      }
      ops.multiply(step, tene.hops == 2 ? to.below : from.values, keep, to.above, to.above);
    }
  }
}
