package weft.method;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/** The directions around which documents gather, by spherical k-means on a sample of them. */
public final class Topics {
  /** Their name in a model that keeps them. */
  public static final String PART = "topics";

  public static final int USUAL = 32;
  public static final int MOST = 1024;

  private static final int SAMPLED_PER_TOPIC = 256;
  private static final int MOST_ROUNDS = 10;

  private Topics() {}

  /**
   * Gives a row of unit length for each topic, or of zeros where the documents fill no more topics.
   *
   * @param documents rows of equal length, or of zeros
   */
  public static Table fit(LinearAlgebra ops, Matrix documents, int count, Seed seed) {
    float[] squares = Statistics.rowSquares(ops, documents);
    int[] sample =
        IntStream.of(seed.child(PART).permutation(documents.rows()))
            .filter(document -> squares[document] > 0)
            .limit((long) SAMPLED_PER_TOPIC * count)
            .toArray();
    if (sample.length == 0) {
      return Table.zeros(count, documents.columns());
    }
    try (Scope _ = ops.scope()) {
      Matrix points = Operators.gather(ops, documents, sample);
      Matrix topics = ops.zeros(count, documents.columns());
      int seeds = Math.min(count, sample.length);
      ops.copy(points.slice(0, seeds), topics.slice(0, seeds));
      int[] previous = new int[0];
      for (int round = 0; round < MOST_ROUNDS; round++) {
        int[] nearest = ops.topK(points, topics.slice(0, seeds), 1).rows();
        if (Arrays.equals(nearest, previous)) {
          break;
        }
        ops.multiply(ops.sparse(Csr.selection(nearest, count).transpose()), points, topics);
        ops.normalizeRows(topics, 1);
        previous = nearest;
      }
      return ops.download(topics);
    }
  }
}
