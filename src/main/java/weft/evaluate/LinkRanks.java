package weft.evaluate;

import java.util.Arrays;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Operators;
import weft.method.search.Search;
import weft.network.LinkPairs;

/**
 * Where each test link's right end stands among all nodes, by dot product with its left end. The
 * left end's other links, known or tested, are left out. A tie counts against the link.
 */
record LinkRanks(int[] ranks) {
  /** Where test links times nodes pass this, a sample of the links is ranked. */
  private static final int MOST_SCORES = 500_000_000;

  private static final int LEAST_SAMPLE = 5000;

  /** Two routes to one dot product differ by less than this share of the lengths' product. */
  private static final double ROUNDING = 4e-6;

  static LinkRanks of(LinearAlgebra ops, Matrix vectors, Csr known, LinkPairs test, Seed seed) {
    int most = Math.max(LEAST_SAMPLE, MOST_SCORES / vectors.rows());
    int[] drawn = Arrays.copyOf(seed.permutation(test.links()), Math.min(most, test.links()));
    int[] left = Arrays.stream(drawn).map(pair -> test.left()[pair]).toArray();
    int[] right = Arrays.stream(drawn).map(pair -> test.right()[pair]).toArray();
    Csr linked =
        Search.selfAndNeighbours(known, left)
            .merge(test.neighbours(vectors.rows()).select(left), Math::max);
    float[] bars = ops.pairDots(vectors, left, right);
    float[] leftSquares = ops.pairDots(vectors, left, left);
    float[] rightSquares = ops.pairDots(vectors, right, right);
    for (int link = 0; link < bars.length; link++) {
      double lengths = Math.sqrt((double) leftSquares[link] * rightSquares[link]);
      bars[link] -= (float) Math.max(ROUNDING * lengths, Float.MIN_NORMAL);
    }
    try (Scope _ = ops.scope()) {
      int[] ahead = ops.countAbove(Operators.gather(ops, vectors, left), vectors, bars, linked);
      return new LinkRanks(Arrays.stream(ahead).map(count -> count + 1).toArray());
    }
  }

  double hits(int k) {
    return (double) Arrays.stream(ranks).filter(rank -> rank <= k).count() / ranks.length;
  }

  double meanReciprocal() {
    return Arrays.stream(ranks).mapToDouble(rank -> 1.0 / rank).sum() / ranks.length;
  }
}
