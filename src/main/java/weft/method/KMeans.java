package weft.method;

import java.util.Arrays;
import java.util.Comparator;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/**
 * k-means of points at unit length, fitted to a sample from greedy k-means++ seeds. Rows of zeros
 * take no part, and a centre that no point needs is zero. A centre c is the {@link Affine} function
 * that gives a point's closeness to it, 1 − ‖x − c‖² / 2, so its weights are its coordinates.
 */
public final class KMeans {
  private static final int SAMPLED_PER_CENTRE = 256;

  /** Seeding takes a pass for each centre, so it reads only the first of the sample. */
  private static final int SEEDING_PER_CENTRE = 32;

  private static final int MOST_ROUNDS = 50;

  /** Rounds end once no more than this share of the points move. */
  private static final double SETTLED = 0.002;

  /** A point this near to its centre, in 1 − closeness, is the same but for rounding. */
  private static final float SAME = 1e-5f;

  private final LinearAlgebra ops;
  private final Matrix points;
  private final int[] filled;

  /** The points are rows of unit length, or of zeros. */
  public KMeans(LinearAlgebra ops, Matrix points) {
    this.ops = ops;
    this.points = points;
    float[] squares = Statistics.rowSquares(ops, points);
    filled = IntStream.range(0, squares.length).filter(point -> squares[point] > 0).toArray();
  }

  /** What {@link #fit} holds: a sample of the points, and its copy with a column for the bias. */
  public static Footprint footprint(Extent size, int count, int width) {
    double sample = Math.min(size.nodes(), (double) SAMPLED_PER_CENTRE * count);
    return size.matrix(sample, width).plus(size.matrix(sample, width + 1));
  }

  /** The number of points that are not zero. */
  public int size() {
    return filled.length;
  }

  /** The centres of the start that ends nearest to the sample. */
  public Affine fit(int count, int starts, Seed seed) {
    Affine best = new Affine(Table.zeros(count, points.columns() + 1));
    if (filled.length == 0) {
      return best;
    }
    int[] sample =
        IntStream.of(seed.permutation(filled.length))
            .limit((long) SAMPLED_PER_CENTRE * count)
            .map(place -> filled[place])
            .toArray();
    try (Scope _ = ops.scope()) {
      Matrix sampled = Operators.gather(ops, points, sample);
      Matrix seeding = sampled.slice(0, Math.min(sample.length, SEEDING_PER_CENTRE * count));
      KMeans ofSample = new KMeans(ops, sampled);
      double highest = Double.NEGATIVE_INFINITY;
      for (int start = 0; start < starts; start++) {
        int[] seeds = seeds(seeding, count, seed.child(start));
        Affine centres = means(seeding, Csr.selection(seeds, seeding.rows()));
        double closeness = ofSample.refine(centres, MOST_ROUNDS);
        if (closeness > highest) {
          highest = closeness;
          best = centres;
        }
      }
    }
    return best;
  }

  /** Moves centres in place by Lloyd's rounds over all points, and gives their summed closeness. */
  public double refine(Affine centres, int rounds) {
    int count = centres.weights().rows();
    int[] previous = new int[points.rows()];
    Arrays.fill(previous, -1);
    double closeness = 0;
    for (int round = 0; round < rounds; round++) {
      Nearest nearest = assign(centres);
      boolean refilled = refill(nearest, count);
      int moved = 0;
      closeness = 0;
      for (int point : filled) {
        moved += nearest.rows()[point] == previous[point] ? 0 : 1;
        closeness += nearest.scores()[point];
      }
      previous = nearest.rows();
      Table means = means(points, members(previous, count)).weights();
      var _ = centres.weights().data().copyFrom(means.data());
      if (!refilled && moved <= SETTLED * filled.length) {
        break;
      }
    }
    return closeness;
  }

  /** Each point's centre, or −1 for a row of zeros, with their closeness. */
  public Nearest assign(Affine centres) {
    Nearest nearest = centres.best(ops, points, 1);
    int[] centreOf = new int[points.rows()];
    Arrays.fill(centreOf, -1);
    for (int point : filled) {
      centreOf[point] = nearest.rows()[point];
    }
    return new Nearest(1, centreOf, nearest.scores());
  }

  /** The mean of 1 − a / b, for a point's distances a and b to its two nearest centres. */
  public double silhouette(Affine centres) {
    float[] closeness = centres.best(ops, points, 2).scores();
    double sum = 0;
    for (int point : filled) {
      double next = 1 - closeness[2 * point + 1];
      sum += next < SAME ? 0 : 1 - Math.sqrt(Math.max(0, 1 - closeness[2 * point]) / next);
    }
    return sum / filled.length;
  }

  /** Row c lists, in rising order, the points whose centre is c. */
  public static Csr members(int[] centreOf, int count) {
    return Csr.selection(centreOf, count).filter((point, _) -> centreOf[point] >= 0).transpose();
  }

  private Affine means(Matrix rows, Csr members) {
    int dim = rows.columns();
    Table centres = Table.zeros(members.rows(), dim + 1);
    try (Scope _ = ops.scope()) {
      Matrix means = ops.zeros(members.rows(), dim);
      ops.multiply(ops.sparse(members.withUnitSums()), rows, means);
      ops.download(means, centres, 0);
      float[] squares = Statistics.rowSquares(ops, means);
      for (int centre = 0; centre < squares.length; centre++) {
        centres.set(centre, dim, (1 - squares[centre]) / 2);
      }
    }
    return new Affine(centres);
  }

  /** Hands each empty centre one of the points that lie furthest from theirs. */
  private boolean refill(Nearest nearest, int count) {
    int[] sizes = new int[count];
    for (int point : filled) {
      sizes[nearest.rows()[point]]++;
    }
    int[] empty = IntStream.range(0, count).filter(centre -> sizes[centre] == 0).toArray();
    if (empty.length == 0) {
      return false;
    }
    int[] furthest =
        IntStream.of(filled)
            .filter(point -> nearest.scores()[point] < 1 - SAME)
            .boxed()
            .sorted(Comparator.comparingDouble(point -> nearest.scores()[point]))
            .limit(empty.length)
            .mapToInt(point -> point)
            .toArray();
    for (int i = 0; i < furthest.length; i++) {
      nearest.rows()[furthest[i]] = empty[i];
    }
    return furthest.length > 0;
  }

  /** Each seed is the best of a few rows, drawn by their squared distance from those so far. */
  private int[] seeds(Matrix rows, int count, Seed seed) {
    int trials = 2 + (int) Math.log(count);
    int[] seeds = new int[count];
    float[] distances = new float[rows.rows()];
    Arrays.fill(distances, 2);
    try (Scope _ = ops.scope()) {
      Matrix candidates = ops.zeros(trials, rows.columns());
      Matrix products = ops.zeros(rows.rows(), trials);
      for (int centre = 0; centre < count; centre++) {
        // The first is drawn evenly: the best of several would be much the same at every start.
        int[] drawn = draw(distances, centre == 0 ? 1 : trials, seed.child(centre));
        for (int trial = 0; trial < drawn.length; trial++) {
          ops.copy(rows.slice(drawn[trial], 1), candidates.slice(trial, 1));
        }
        ops.multiplyByTranspose(rows, candidates, 0, products);
        seeds[centre] = drawn[keepBest(ops.download(products).toArray(), drawn.length, distances)];
      }
    }
    return seeds;
  }

  /** Finds the candidate that leaves the least distance, and lowers the distances to it. */
  private static int keepBest(float[] cosines, int candidates, float[] distances) {
    int stride = cosines.length / distances.length;
    int best = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int candidate = 0; candidate < candidates; candidate++) {
      double left = 0;
      for (int row = 0; row < distances.length; row++) {
        left += Math.min(distances[row], 1 - cosines[row * stride + candidate]);
      }
      if (left < least) {
        least = left;
        best = candidate;
      }
    }
    for (int row = 0; row < distances.length; row++) {
      distances[row] = Math.clamp(1 - cosines[row * stride + best], 0, distances[row]);
    }
    return best;
  }

  private static int[] draw(float[] weights, int count, Seed seed) {
    double[] sums = new double[weights.length];
    Arrays.setAll(sums, row -> weights[row] + (row == 0 ? 0 : sums[row - 1]));
    int[] drawn = new int[count];
    for (int i = 0; i < count; i++) {
      int found = Arrays.binarySearch(sums, seed.uniform(i) * sums[sums.length - 1]);
      drawn[i] = found < 0 ? -found - 1 : found;
    }
    return drawn;
  }
}
