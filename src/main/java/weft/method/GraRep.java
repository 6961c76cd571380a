package weft.method;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Recipe.Needs;
import weft.network.Network;

/**
 * GraRep (Cao, Lu and Xu, CIKM 2015). For each step k up to K, with Γ the column sums of Pᵏ, take
 * X_ij = max(0, ln(n Pᵏ_ij / Γ_j)) ≈ U S Vᵀ and W_k = rownorm(U √S). The vector is [W_1, …, W_K].
 *
 * <p>Departures: the steps share {@code dim}, as in OpenNE, where the authors give it to each; the
 * SVD is randomised; an undefined row is zero; and a large graph takes the {@link Form#SAMPLED}
 * form.
 */
public record GraRep(int dim, int steps, Form form, int walkers, int columns)
    implements Method.Streamable, Method.OnLoops {
  private static final int POWER_ITERATIONS = 2;
  private static final int MOST_EXACT_GFLOP = 3000;

  /** A CPU core's pace on the exact form. It serves the estimate only, never the choice of form. */
  private static final double GFLOP_PER_SECOND = 40;

  /** X counts as dense once one block of its columns touches this share of the linked nodes. */
  private static final double DENSE_SHARE = 0.8;

  /** Keeps n / Γ finite where extreme weights leave a node all but unreachable. */
  private static final double LEAST_GAMMA = 1e-20;

  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Integer> STEPS =
      Setting.whole("steps", 4, 1, 16, "The longest walk; each length gets its share of --dim.");
  private static final Setting<Form> FORM =
      Setting.choice(
          "form",
          Form.AUTO,
          "exact, sampled, or auto: exact up to " + MOST_EXACT_GFLOP + " GFLOP.");
  private static final Setting<Integer> WALKERS =
      Setting.whole("walkers", 64, 1, 100_000, "Per node, where the sampled form walks.");
  private static final Setting<Integer> COLUMNS =
      Setting.whole("columns", 2048, 1, 1_000_000, "Where the sampled form draws columns.");

  public static final Recipe RECIPE =
      new Recipe(
          "grarep",
          "one SVD for each length of random walk (Cao et al. 2015)",
          Needs.EDGES,
          List.of(DIM, STEPS, FORM, WALKERS, COLUMNS),
          given ->
              new GraRep(
                  given.get(DIM),
                  given.get(STEPS),
                  given.get(FORM),
                  given.get(WALKERS),
                  given.get(COLUMNS)));

  public enum Form {
    AUTO,
    /** Every column of X, in linear memory and quadratic time. */
    EXACT,
    /**
     * Walkers estimate Pᵏ while X is sparse; once it is dense, a sample of columns stands for it.
     */
    SAMPLED
  }

  @Override
  public Footprint footprint(Extent size) {
    int block = (int) Math.min(LogPower.BLOCK, size.nodes());
    // The exact form is for small graphs. Walkers reach about half as many nodes as there are of
    // them.
    boolean exact =
        form == Form.EXACT
            || (form == Form.AUTO && exactGflop(size.nodes(), size.links()) <= MOST_EXACT_GFLOP);
    double walked = exact ? size.links() : Math.max(size.links(), size.nodes() * walkers / 2);
    Footprint svd =
        RandomizedSvd.footprint(
            size, size.nodes(), exact ? size.nodes() : Math.min(columns, size.nodes()), rank(1));
    return size.graph()
        .plus(
            size.bothWays(size.nodes(), size.nodes(), walked),
            size.tall(rank(1)),
            svd.plus(size.tall(block).times(steps > 1 ? 2 : 0))
                .or(RandomizedSvd.footprint(size, size.nodes(), size.nodes(), rank(1))),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    LinearAlgebra ops = job.backend();
    Csr p = Transitions.adjacency(network.graph().withLoops()).withUnitSums();
    int n = p.rows();
    long gflop = exactGflop(n, p.entries());
    boolean exact = form == Form.AUTO ? gflop <= MOST_EXACT_GFLOP : form == Form.EXACT;
    int[] shuffled = job.seed().child("columns").permutation(n);
    int[] chosen = exact ? shuffled : Arrays.copyOf(shuffled, Math.min(n, columns));
    int[] trial = Arrays.copyOf(chosen, Math.min(chosen.length, LogPower.BLOCK));
    Table vectors = Table.zeros(n, dim);
    job.checkpoints().keep("vectors", vectors);
    double[] gamma = new double[n];
    Arrays.fill(gamma, 1);
    Csr walks = p;
    int walked = 1;
    for (int k = 1, column = 0; column < dim; column += rank(k++)) {
      job.progress().stage(describe(k, exact, gflop));
      gamma = times(gamma, p);
      double[] scales = Arrays.stream(gamma).map(sum -> n / Math.max(sum, LEAST_GAMMA)).toArray();
      Seed seed = job.seed().child(k);
      try (Scope _ = ops.scope()) {
        LogPower power = new LogPower(ops, p, k, scales);
        if (!exact && k == walked + 1 && power.filledRows(trial) < DENSE_SHARE * p.filledRows()) {
          walks = Transitions.sampleStep(walks, p, walkers, seed.child("walks"), job.workers());
          walked = k;
        }
        Operator x =
            k == walked ? Operators.of(ops, positiveLog(walks, scales)) : power.columns(chosen);
        int rank = rank(k);
        int first = column;
        job.checkpoints()
            .stage("step " + k, () -> ops.download(factor(ops, x, rank, seed), vectors, first));
      }
    }
    Map<String, Number> facts = new TreeMap<>();
    facts.put("exact-gflop", gflop);
    facts.put("sampled-steps", exact ? 0 : Math.min(steps, dim) - 1);
    facts.put("walked-steps", walked - 1);
    return new Embedding(vectors, Map.of(), facts);
  }

  /** rownorm(U √S). */
  private static Matrix factor(LinearAlgebra ops, Operator x, int rank, Seed seed) {
    Matrix u = ops.zeros(x.rows(), rank);
    double[] s = RandomizedSvd.rightVectors(ops, x.transposed(), POWER_ITERATIONS, seed, u);
    Matrix w = ops.zerosLike(u);
    Operators.scaleColumns(ops, u, i -> Math.sqrt(s[i]), w);
    ops.normalizeRows(w, 1);
    return w;
  }

  private int rank(int k) {
    return dim / steps + (k <= dim % steps ? 1 : 0);
  }

  /** Each of the SVD's products makes all n columns of Pᵏ, and multiplies X by a thin matrix. */
  private long exactGflop(double nodes, double entries) {
    double perColumn = 0;
    for (int k = 2; k <= Math.min(steps, dim); k++) {
      perColumn += 2.0 * (k - 1) * entries + 2.0 * nodes * RandomizedSvd.width(nodes, rank(k));
    }
    return (long) Math.ceil(2 * (POWER_ITERATIONS + 1) * perColumn * nodes / 1e9);
  }

  private String describe(int k, boolean exact, long gflop) {
    return String.format(
        Locale.ROOT,
        "step %d of %d, %s about %,.0f s of one CPU core",
        k,
        steps,
        exact ? "exact, all in" : "sampled; exact would take",
        Math.ceil(gflop / GFLOP_PER_SECOND));
  }

  private static Csr positiveLog(Csr chances, double[] scales) {
    return chances.map((_, j, chance) -> StrictMath.log(Math.max(1, chance * scales[j])));
  }

  private static double[] times(double[] row, Csr p) {
    return p.map((i, _, chance) -> row[i] * chance).columnSums();
  }
}
