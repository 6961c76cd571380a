package weft.method.skipgram;

import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.SkipGramOps.Tables;
import weft.core.Csr;
import weft.core.Seed;

/** How the engine's tables start, and how they become vectors. */
final class Vectors {
  /** Eight times word2vec's start, which spends much of a short run on growing out of it. */
  private static final float RADIUS_TIMES_DIM = 4;

  /** Keeps a start of few dimensions far from saturation. */
  private static final float LARGEST_RADIUS = 0.1f;

  /** Of a row that starts from an earlier model's, which kept only its direction. */
  static final float WARM_LENGTH = 2;

  private Vectors() {}

  static Matrix start(LinearAlgebra ops, int rows, int dim, Seed seed) {
    Matrix inputs = ops.zeros(rows, dim);
    ops.fillUniform(inputs, Math.min(LARGEST_RADIUS, RADIUS_TIMES_DIM / dim), seed.child("start"));
    return inputs;
  }

  /**
   * Writes inputs + targets, less its mean, over the targets. Rows that were not trained become
   * zeros. The mean carries only the constant by which the noise lowers every score.
   */
  static void merge(LinearAlgebra ops, Tables tables, IntPredicate trained) {
    Matrix out = tables.targets();
    int rows = out.rows();
    double count = IntStream.range(0, rows).filter(trained).count();
    try (Scope _ = ops.scope()) {
      Csr kept = Csr.diagonal(rows, row -> trained.test(row) ? 1 : 0);
      ops.multiply(ops.sparse(kept), tables.inputs(), 1, out, out);
      Matrix mean = ops.zeros(1, out.columns());
      ops.multiply(ops.sparse(Csr.row(rows, row -> kept.values()[row] / count)), out, mean);
      ops.multiply(ops.sparse(Csr.column(rows, row -> -kept.values()[row])), mean, 1, out, out);
    }
  }
}
