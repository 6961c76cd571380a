package weft.compute;

import weft.core.Csr;

/** The best {@code k} rows for each query: query q has the places from q k on, best first. */
public record Nearest(int k, int[] rows, float[] scores) {
  /** The largest k: a query's list must fit in a warp's registers. */
  public static final int MOST = 128;

  /** Checks the operands of {@link LinearAlgebra#topK}, and makes room for its answer. */
  public static Nearest roomFor(Matrix queries, Matrix base, int k, Csr excluded) {
    Shapes.search(queries, base, excluded);
    Shapes.require(k >= 1, "k must be positive");
    int kept = Math.min(k, base.rows());
    Shapes.require(kept <= MOST, "k is too large");
    int places = Math.multiplyExact(queries.rows(), kept);
    return new Nearest(kept, new int[places], new float[places]);
  }
}
