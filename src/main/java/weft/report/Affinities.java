package weft.report;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.core.Csr;
import weft.core.Workers;
import weft.method.Job;
import weft.method.Statistics;

/** How strongly t-SNE holds each vector to its nearest ones. */
final class Affinities {
  static final int PERPLEXITY = 30;

  private static final int NEIGHBOURS = 3 * PERPLEXITY;
  private static final int QUERIES_PER_ROUND = 8192;
  private static final int ROWS_PER_TASK = 64;
  private static final int MOST_TRIES = 40;
  private static final double ENTROPY_TOLERANCE = 1e-3;

  private Affinities() {}

  /**
   * Each row's nearest others with their cosines, best first. A zero row is like no other: it has
   * no neighbours, and is nobody's.
   */
  static Csr neighbours(Matrix unitRows, Job job) {
    LinearAlgebra ops = job.backend();
    int count = unitRows.rows();
    int k = Math.min(NEIGHBOURS + 1, count);
    int[] offsets = IntStream.rangeClosed(0, count).map(row -> row * k).toArray();
    Csr found = new Csr(count, offsets, new int[count * k], new float[count * k]);
    for (int first = 0; first < count; first += QUERIES_PER_ROUND) {
      job.progress().round("neighbours of " + first + " of " + count + " points");
      Matrix queries = unitRows.slice(first, Math.min(QUERIES_PER_ROUND, count - first));
      Nearest best = ops.topK(queries, unitRows, k);
      System.arraycopy(best.rows(), 0, found.indices(), first * k, best.rows().length);
      System.arraycopy(best.scores(), 0, found.values(), first * k, best.rows().length);
    }
    float[] squares = Statistics.rowSquares(ops, unitRows);
    return found.filter(
        (row, entry) -> {
          int other = found.indices()[entry];
          return other != row && squares[row] > 0 && squares[other] > 0;
        });
  }

  /** Symmetric, with a sum of 1. Rows without neighbours hold on to each other, as an island. */
  static Csr of(Csr neighbours, Workers workers) {
    Csr shares = withIsland(neighbours);
    workers.forItems(
        shares.rows(),
        ROWS_PER_TASK,
        (row, _) -> toShares(shares.values(), shares.start(row), shares.end(row)));
    float scale = 0.5f / (float) Math.max(1, shares.filledRows());
    Csr backwards = shares.map((_, _, share) -> scale * share).transpose();
    return backwards.merge(backwards.transpose(), Double::sum);
  }

  /** A copy in which each empty row has the first few other empty rows, at equal cosines. */
  private static Csr withIsland(Csr neighbours) {
    int count = neighbours.rows();
    int[] loners = IntStream.range(0, count).filter(row -> neighbours.length(row) == 0).toArray();
    int fellows = Math.min(NEIGHBOURS, loners.length - 1);
    int[] offsets = new int[count + 1];
    for (int row = 0; row < count; row++) {
      offsets[row] = neighbours.length(row) == 0 ? fellows : neighbours.length(row);
    }
    int entries = Csr.countsToOffsets(offsets)[count];
    Csr all = new Csr(count, offsets, new int[entries], new float[entries]);
    for (int row = 0; row < count; row++) {
      int from = neighbours.start(row);
      int length = neighbours.length(row);
      System.arraycopy(neighbours.indices(), from, all.indices(), offsets[row], length);
      System.arraycopy(neighbours.values(), from, all.values(), offsets[row], length);
    }
    for (int loner = 0; loner < loners.length; loner++) {
      for (int i = 0; i < fellows; i++) {
        all.indices()[offsets[loners[loner]] + i] = loners[i < loner ? i : i + 1];
      }
    }
    return all;
  }

  /** Replaces falling cosines by a softmax whose sharpness is bisected to fit the perplexity. */
  private static void toShares(float[] values, int from, int to) {
    double[] gaps = new double[to - from];
    Arrays.setAll(gaps, i -> (double) values[from] - values[from + i]);
    double wanted = Math.log(Math.clamp(gaps.length / 3.0, 1.5, PERPLEXITY));
    double widest = gaps.length == 0 ? 0 : gaps[gaps.length - 1];
    double sharpness = widest > 0 ? 4 / widest : 0;
    double low = 0;
    double high = Double.POSITIVE_INFINITY;
    double sum = 0;
    for (int attempt = 0; attempt < MOST_TRIES; attempt++) {
      double moment = 0;
      sum = 0;
      for (int i = 0; i < gaps.length; i++) {
        double share = Math.exp(-sharpness * gaps[i]);
        // Smaller shares would be slow denormals in the pulls.
        values[from + i] = share < 1e-12 ? 0 : (float) share;
        sum += share;
        moment += share * gaps[i];
      }
      double excess = Math.log(sum) + sharpness * moment / sum - wanted;
      if (widest == 0 || Math.abs(excess) < ENTROPY_TOLERANCE) {
        break;
      }
      if (excess > 0) {
        low = sharpness;
      } else {
        high = sharpness;
      }
      sharpness = Math.min(2 * sharpness, (low + high) / 2);
    }
    for (int entry = from; entry < to; entry++) {
      values[entry] = (float) (values[entry] / sum);
    }
  }
}
