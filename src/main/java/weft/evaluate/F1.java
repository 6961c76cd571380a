package weft.evaluate;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.core.Csr;

/** Counts guesses against the true classes of some nodes, each of which is guessed once. */
final class F1 {
  private final Csr truth;
  private final double[] hits;

  /** For each class, its members plus its guesses. */
  private final double[] totals;

  F1(Csr truth) {
    this.truth = truth;
    hits = new double[truth.columns()];
    totals = truth.columnSums();
  }

  void guess(int row, int[] classes, int first, int count) {
    for (int place = first; place < first + count; place++) {
      totals[classes[place]]++;
      hits[classes[place]] += truth.find(row, classes[place]) < 0 ? 0 : 1;
    }
  }

  double micro() {
    return 2 * Arrays.stream(hits).sum() / Arrays.stream(totals).sum();
  }

  /** As in scikit-learn, a class that has neither members nor guesses scores zero. */
  double macro() {
    return IntStream.range(0, hits.length)
            .mapToDouble(c -> 2 * hits[c] / Math.max(1, totals[c]))
            .sum()
        / hits.length;
  }
}
