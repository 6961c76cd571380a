package weft.method;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.EigenDecomposition;
import org.apache.commons.math3.util.FastMath;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Recipe.Needs;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * Laplacian eigenmaps (Belkin and Niyogi 2002). The coordinates y solve (D − A) y = λ D y for the
 * smallest λ above zero. They are D^−½ z for the eigenvectors z of L = I − D^−½ A D^−½, found by
 * subspace iteration with a Chebyshev filter.
 *
 * <p>Departures: all components are solved together, without their λ = 0; a component that none of
 * the eigenvectors lives on gets zeros; and rows have unit length, since the score is the cosine.
 */
public record Laplacian(int dim, int mostRounds) implements Method.Inductive, Method.Streamable {
  /** Further vectors in the basis, which keep the wanted ones away from the filter's edge. */
  private static final int GUARD_VECTORS = 16;

  /** A little past the largest possible λ, so that the damped range is never empty. */
  private static final double TOP = 2.05;

  /** What a round may gain at λ = 0. More would drown the last vectors in float32. */
  private static final double GAIN = 100;

  private static final int MOST_DEGREE = 100;

  /**
   * Rounds stop once no wanted eigenvalue moves by this share of the range that the basis spans.
   */
  private static final double TOLERANCE = 2e-3;

  private static final double ROUNDING = 1e-4;

  /** A component with less than this of its even share of z holds only the iteration's residue. */
  private static final double RESIDUE = 1e-2;

  /** Where 1 − λ is smaller, the neighbours say nothing about a coordinate. */
  private static final double LEAST_DIVISOR = 1e-2;

  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Integer> ROUNDS =
      Setting.whole(
          "rounds", 20, 1, 1000, "The most rounds; it stops once the eigenvalues settle.");

  public static final Recipe RECIPE =
      new Recipe(
          "laplacian",
          "the smoothest eigenvectors of the graph (Belkin and Niyogi 2002)",
          Needs.EDGES,
          List.of(DIM, ROUNDS),
          given -> new Laplacian(given.get(DIM), given.get(ROUNDS)));

  @Override
  public Footprint footprint(Extent size) {
    return size.tall(dim)
        .plus(
            size.tall(dim + GUARD_VECTORS).times(3),
            size.graph().times(3),
            size.diagonal(),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    LinearAlgebra ops = job.backend();
    Csr a = Transitions.adjacency(network.graph());
    int n = a.rows();
    double[] roots = Arrays.stream(a.rowSums()).map(Math::sqrt).toArray();
    Csr l =
        a.map((u, v, weight) -> -weight / roots[u] / roots[v])
            .merge(Csr.diagonal(n, _ -> 1), Double::sum);
    Csr components = components(a);
    Table eigenvalues = Table.zeros(1, dim);
    try (Scope _ = ops.scope()) {
      Matrix z = ops.zeros(n, dim);
      int rounds =
          n == components.rows() ? 0 : solve(l, nullSpace(components, roots), job, eigenvalues, z);
      double[] lengths = lengths(ops, z, components);
      Matrix y = ops.zerosLike(z);
      ops.multiply(ops.sparse(Csr.diagonal(n, node -> Math.signum(lengths[node]))), z, y);
      ops.normalizeRows(y, 1);
      Table yLengths =
          Table.of(n, 1, (node, _) -> roots[node] == 0 ? 0 : lengths[node] / roots[node]);
      return new Embedding(
          ops.download(y),
          Map.of("eigenvalues", eigenvalues, "lengths", yLengths),
          new TreeMap<>(Map.of("components", components.rows(), "rounds", rounds)));
    }
  }

  /** As for an old node, y is the weighted mean of the neighbours' y, divided by 1 − λ. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    LinearAlgebra ops = job.backend();
    Table lengths = model.part("lengths");
    Table eigenvalues = model.part("eigenvalues");
    Csr all = newcomers.links().map((_, node, weight) -> weight * lengths.get(node, 0));
    Csr weights = all.filter((_, entry) -> all.values()[entry] > 0);
    try (Scope _ = ops.scope()) {
      Matrix means = ops.zeros(weights.rows(), model.vectors().columns());
      ops.multiply(ops.sparse(weights.withUnitSums()), ops.upload(model.vectors()), means);
      Matrix y = ops.zerosLike(means);
      Operators.scaleColumns(ops, means, k -> inverse(1 - eigenvalues.get(0, k)), y);
      ops.normalizeRows(y, 1);
      return ops.download(y);
    }
  }

  private static double inverse(double divisor) {
    return Math.abs(divisor) < LEAST_DIVISOR ? 0 : 1 / divisor;
  }

  /** Writes the lowest eigenpairs outside the null space, and returns the rounds taken. */
  private int solve(Csr l, Csr nullSpace, Job job, Table eigenvalues, Matrix z) {
    LinearAlgebra ops = job.backend();
    int width = Math.min(dim + GUARD_VECTORS, l.rows() - nullSpace.rows());
    int wanted = Math.min(dim, width);
    try (Scope _ = ops.scope()) {
      Operator.Product deflate = without(ops, nullSpace);
      Matrix basis = ops.zeros(l.rows(), width);
      RandomizedSvd.rightSubspace(
          ops, new Operator(l.rows(), l.rows(), deflate, deflate), 0, job.seed(), basis);
      Matrix spare = ops.zerosLike(basis);
      Sparse laplacian = ops.sparse(l);
      Checkpoints.Loop loop = job.checkpoints().loop("basis", ops, () -> List.of(basis));
      EigenDecomposition ritz = projected(ops, laplacian, basis, spare);
      int round = loop.done();
      for (boolean settled = false; !settled && round < mostRounds; ) {
        loop.reach(round);
        job.progress().round("eigenvectors, round " + ++round);
        double[] before = ritz.getRealEigenvalues();
        filter(ops, l, before[0], basis, spare);
        deflate.apply(basis, spare);
        leftVectors(ops, spare, basis);
        ritz = projected(ops, laplacian, basis, spare);
        double[] after = ritz.getRealEigenvalues();
        double slack = TOLERANCE * (after[0] - after[width - 1]) + ROUNDING * after[0];
        settled =
            IntStream.range(width - wanted, width).allMatch(k -> before[k] - after[k] <= slack);
      }
      Table rotation = Table.zeros(width, dim);
      for (int k = 0; k < wanted; k++) {
        eigenvalues.set(0, k, (float) ritz.getRealEigenvalue(width - 1 - k));
        double[] vector = ritz.getEigenvector(width - 1 - k).toArray();
        for (int i = 0; i < width; i++) {
          rotation.set(i, k, (float) vector[i]);
        }
      }
      ops.multiply(basis, ops.upload(rotation), 0, z);
      return round;
    }
  }

  /** x = T(M) x for a Chebyshev polynomial T, where M maps λ from the edge to the top onto ±1. */
  private static void filter(LinearAlgebra ops, Csr l, double edge, Matrix x, Matrix spare) {
    double radius = (TOP - Math.max(edge, 0)) / 2;
    double centre = TOP - radius;
    int degree =
        (int) Math.clamp(FastMath.acosh(GAIN) / FastMath.acosh(centre / radius), 1, MOST_DEGREE);
    Csr m = l.map((u, v, value) -> ((u == v ? centre : 0) - value) / radius);
    try (Scope _ = ops.scope()) {
      Sparse twice = ops.sparse(m.map((_, _, value) -> 2 * value));
      Matrix[] terms = {x, spare};
      ops.multiply(ops.sparse(m), x, spare);
      for (int k = 2; k <= degree; k++) {
        ops.multiply(twice, terms[(k - 1) % 2], -1, terms[k % 2], terms[k % 2]);
      }
      if (degree % 2 == 1) {
        ops.copy(spare, x);
      }
    }
  }

  /** out = x V S⁻¹, for x = U S Vᵀ. */
  private static void leftVectors(LinearAlgebra ops, Matrix x, Matrix out) {
    try (Scope _ = ops.scope()) {
      Matrix v = ops.zeros(x.columns(), x.columns());
      Matrix scaled = ops.zerosLike(v);
      double[] s = RandomizedSvd.exactRightVectors(ops, x, v);
      Operators.scaleColumns(ops, v, k -> s[k] == 0 ? 0 : 1 / s[k], scaled);
      ops.multiply(x, scaled, 0, out);
    }
  }

  /** The eigenpairs of L within the basis, the largest first. */
  private static EigenDecomposition projected(
      LinearAlgebra ops, Sparse l, Matrix basis, Matrix spare) {
    ops.multiply(l, basis, spare);
    return new EigenDecomposition(Statistics.symmetricProduct(ops, basis, spare));
  }

  /** Projects out some orthonormal rows. */
  private static Operator.Product without(LinearAlgebra ops, Csr rows) {
    Sparse measure = ops.sparse(rows);
    Sparse remove = ops.sparse(rows.transpose().map((_, _, value) -> -value));
    return (x, out) -> {
      try (Scope _ = ops.scope()) {
        Matrix amounts = ops.zeros(rows.rows(), x.columns());
        ops.multiply(measure, x, amounts);
        ops.multiply(remove, amounts, 1, x, out);
      }
    };
  }

  /** For each component, √degree at unit length. An isolated node is a null vector by itself. */
  private static Csr nullSpace(Csr components, double[] roots) {
    double[] volumes = new double[components.rows()];
    Arrays.setAll(
        volumes, c -> members(components, c).mapToDouble(node -> roots[node] * roots[node]).sum());
    return components.map(
        (c, node, _) -> volumes[c] == 0 ? 1 : roots[node] / Math.sqrt(volumes[c]));
  }

  /** The lengths of the rows of z, and zero on components that hold only residue. */
  private static double[] lengths(LinearAlgebra ops, Matrix z, Csr components) {
    float[] squares = Statistics.rowSquares(ops, z);
    double mean = Statistics.sumOfSquares(ops, z) / z.rows();
    double[] lengths = new double[z.rows()];
    for (int c = 0; c < components.rows(); c++) {
      if (members(components, c).mapToDouble(node -> squares[node]).average().orElse(0)
          > RESIDUE * mean) {
        members(components, c).forEach(node -> lengths[node] = Math.sqrt(squares[node]));
      }
    }
    return lengths;
  }

  private static IntStream members(Csr components, int component) {
    return Arrays.stream(
        components.indices(), components.start(component), components.end(component));
  }

  /** Row c lists the nodes of connected component c. */
  private static Csr components(Csr a) {
    int n = a.rows();
    int[] order = new int[n];
    int[] offsets = new int[n + 1];
    boolean[] seen = new boolean[n];
    int count = 0;
    for (int root = 0, size = 0; root < n; root++) {
      if (seen[root]) {
        continue;
      }
      seen[root] = true;
      order[size++] = root;
      for (int next = offsets[count]; next < size; next++) {
        for (int edge = a.start(order[next]); edge < a.end(order[next]); edge++) {
          if (!seen[a.indices()[edge]]) {
            seen[a.indices()[edge]] = true;
            order[size++] = a.indices()[edge];
          }
        }
      }
      offsets[++count] = size;
    }
    return new Csr(n, Arrays.copyOf(offsets, count + 1), order, new float[n]);
  }
}
