package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;

/**
 * Word vectors fitted to a graph: the leading right singular vectors of the centred features after
 * diffusion, each word's row at unit length. Words that linked documents use come out alike.
 */
public final class WordTable {
  private static final int POWER_ITERATIONS = 1;

  private WordTable() {}

  public static void fit(
      LinearAlgebra ops, Csr features, Diffusion diffusion, Seed seed, Matrix out) {
    try (Scope _ = ops.scope()) {
      Operator centred = Operators.centred(ops, features);
      Operator diffused = diffusion.of(centred, RandomizedSvd.width(centred, out.columns()));
      RandomizedSvd.rightVectors(ops, diffused, POWER_ITERATIONS, seed, out);
    }
    ops.normalizeRows(out, 1);
  }
}
