package weft.method.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;

/** Scores and best rows by a {@link Similarity}. */
public final class Search {
  private Search() {}

  /** The vectors in the current scope, scaled so that their dot product is the similarity. */
  public static Matrix upload(LinearAlgebra ops, Table vectors, Similarity similarity) {
    Matrix matrix = ops.zeros(vectors.rows(), vectors.columns());
    upload(ops, vectors, similarity, matrix);
    return matrix;
  }

  static void upload(LinearAlgebra ops, Table vectors, Similarity similarity, Matrix target) {
    ops.upload(vectors, target);
    if (similarity == Similarity.COSINE) {
      ops.normalizeRows(target, 1);
    }
  }

  /** The similarity of rows {@code left[i]} and {@code right[i]}, for each i. */
  public static float[] scores(
      LinearAlgebra ops, Table vectors, Similarity similarity, int[] left, int[] right) {
    int pairs = left.length;
    if (pairs < vectors.rows() / 4) {
      // A few pairs need only their own rows on the device.
      Table own =
          vectors.select(IntStream.concat(Arrays.stream(left), Arrays.stream(right)).toArray());
      return scores(
          ops,
          own,
          similarity,
          IntStream.range(0, pairs).toArray(),
          IntStream.range(pairs, 2 * pairs).toArray());
    }
    try (Scope _ = ops.scope()) {
      return ops.pairDots(upload(ops, vectors, similarity), left, right);
    }
  }

  /** For each of some nodes, itself and its neighbours, in rising order. */
  public static Csr selfAndNeighbours(Csr neighbours, int[] nodes) {
    return neighbours.select(nodes).merge(Csr.selection(nodes, neighbours.columns()), Math::max);
  }

  /**
   * Row q lists the {@code k} rows of the base that have the largest dot products with query q and
   * are not excluded for it, best first, with those products. Each {@link Nearest#MOST} of k take
   * one pass over the base.
   */
  public static Csr best(LinearAlgebra ops, Matrix queries, Matrix base, int k, Csr excluded) {
    List<Csr> passes = new ArrayList<>();
    Csr passed = excluded;
    for (int left = Math.clamp(base.rows(), 1, k); left > 0; left -= Nearest.MOST) {
      if (!passes.isEmpty()) {
        // Transposing twice sorts each row.
        passed = passed.merge(passes.getLast().transpose().transpose(), Math::max);
      }
      Nearest found = ops.topK(queries, base, Math.min(left, Nearest.MOST), passed);
      passes.add(lists(found, queries.rows(), base.rows()));
    }
    return passes.size() == 1 ? passes.getFirst() : joined(passes);
  }

  private static Csr lists(Nearest found, int queries, int rows) {
    int[] offsets = new int[queries + 1];
    Arrays.setAll(offsets, query -> query * found.k());
    return new Csr(rows, offsets, found.rows(), found.scores())
        .filter((_, place) -> found.scores()[place] > Float.NEGATIVE_INFINITY);
  }

  /** Each row of one pass after that of the last. */
  private static Csr joined(List<Csr> passes) {
    Csr first = passes.getFirst();
    int total = passes.stream().mapToInt(Csr::entries).sum();
    Csr all = new Csr(first.columns(), new int[first.rows() + 1], new int[total], new float[total]);
    for (int row = 0, place = 0; row < first.rows(); row++) {
      for (Csr pass : passes) {
        System.arraycopy(pass.indices(), pass.start(row), all.indices(), place, pass.length(row));
        System.arraycopy(pass.values(), pass.start(row), all.values(), place, pass.length(row));
        place += pass.length(row);
      }
      all.offsets()[row + 1] = place;
    }
    return all;
  }
}
