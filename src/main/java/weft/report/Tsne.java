package weft.report;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.LinearAlgebra;
import weft.compute.MapOps;
import weft.compute.MapOps.Forces;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Job;
import weft.method.Operator;
import weft.method.Operators;
import weft.method.RandomizedSvd;

/**
 * t-SNE (van der Maaten and Hinton 2008) on cosines, from the first two principal components. The
 * rate is the number of points over the exaggeration, which needs fewer steps than a fixed one.
 *
 * @param points x and y of each vector in turn
 * @param neighbours each vector's nearest others with their cosines, best first
 */
public record Tsne(float[] points, Csr neighbours) {
  private static final int EARLY_STEPS = 250;
  private static final int LATE_STEPS = 500;
  private static final float EXAGGERATION = 12;
  private static final float MOMENTUM = 0.8f;
  private static final float LONGEST_MOVE = 5;
  private static final float LEAST_GAIN = 0.01f;
  private static final float COARSENESS = 0.5f;
  private static final float START_SPREAD = 1e-4f;
  private static final int POWER_ITERATIONS = 4;

  /** As a share of the map's spread. It parts equal vectors, which no force would. */
  private static final float JITTER = 1e-3f;

  public static Tsne of(Table vectors, Job job) {
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      job.progress().stage("map: neighbours");
      Matrix unitRows = ops.upload(vectors);
      ops.normalizeRows(unitRows, 1);
      Csr neighbours = Affinities.neighbours(unitRows, job);
      float[] points = principalComponents(ops, unitRows, job.seed().child("components"));
      job.progress().stage("map: t-SNE");
      MapOps.Field field = ops.mapField(Affinities.of(neighbours, job.workers()), COARSENESS);
      centre(points, START_SPREAD, START_SPREAD);
      descend(field, points, EXAGGERATION, 0, EARLY_STEPS, job);
      descend(field, points, 1, EARLY_STEPS, EARLY_STEPS + LATE_STEPS, job);
      return new Tsne(points, neighbours);
    }
  }

  private static float[] principalComponents(LinearAlgebra ops, Matrix rows, Seed seed) {
    Csr ones = Csr.row(rows.rows(), _ -> 1);
    Matrix sums = ops.zeros(1, rows.columns());
    ops.multiply(ops.sparse(ones), rows, sums);
    Table sum = ops.download(sums);
    Csr means = Csr.row(rows.columns(), column -> (double) sum.get(0, column) / rows.rows());
    Operator centred = Operators.centred(ops, Operators.of(ops, rows), ones, means);
    Matrix axes = ops.zeros(rows.columns(), 2);
    RandomizedSvd.rightVectors(ops, centred, POWER_ITERATIONS, seed, axes);
    return ops.download(centred.times(ops, axes)).toArray();
  }

  /** Steps with momentum, and a gain for each value that grows while its slope keeps its sign. */
  private static void descend(
      MapOps.Field field, float[] points, float exaggeration, int first, int end, Job job) {
    int count = points.length / 2;
    Forces forces = Forces.roomFor(count);
    float[] slopes = new float[points.length];
    float[] moves = new float[points.length];
    float[] gains = new float[points.length];
    Arrays.fill(gains, 1);
    jitter(points, job.seed().child(first));
    for (int step = first; step < end; step++) {
      job.progress().round("step " + (step + 1) + " of " + (EARLY_STEPS + LATE_STEPS));
      field.measure(points, forces);
      forces.slopes(exaggeration, slopes);
      move(points, slopes, (float) count / exaggeration, gains, moves);
      // Exaggeration can shrink a map without end, until rounding has erased its shape.
      centre(points, START_SPREAD, Float.MAX_VALUE);
    }
  }

  private static void move(
      float[] points, float[] slopes, float rate, float[] gains, float[] moves) {
    for (int i = 0; i < points.length; i++) {
      // Arithmetic in place of a branch, which would be mispredicted half of the time.
      float agrees = (float) (Float.floatToRawIntBits(moves[i] * slopes[i]) >>> 31);
      gains[i] = Math.max(LEAST_GAIN, 0.8f * gains[i] + agrees * 0.2f * (gains[i] + 1));
      float move = MOMENTUM * moves[i] - rate * gains[i] * slopes[i];
      moves[i] = Math.max(-LONGEST_MOVE, Math.min(LONGEST_MOVE, move));
      points[i] += moves[i];
    }
  }

  private static void jitter(float[] points, Seed seed) {
    float radius = JITTER * Math.max(START_SPREAD, (float) spread(points));
    for (int i = 0; i < points.length; i++) {
      points[i] += radius * (2 * seed.uniform(i) - 1);
    }
  }

  /** Moves the points' mean to the origin, and scales their spread into the given range. */
  private static void centre(float[] points, float least, float most) {
    double sumX = 0;
    double sumY = 0;
    for (int i = 0; i < points.length; i += 2) {
      sumX += points[i];
      sumY += points[i + 1];
    }
    float meanX = (float) (2 * sumX / points.length);
    float meanY = (float) (2 * sumY / points.length);
    for (int i = 0; i < points.length; i += 2) {
      points[i] -= meanX;
      points[i + 1] -= meanY;
    }
    double spread = spread(points);
    if (spread > 0 && (spread < least || spread > most)) {
      double scale = Math.clamp(spread, least, most) / spread;
      for (int i = 0; i < points.length; i++) {
        points[i] = (float) (scale * points[i]);
      }
    }
  }

  private static double spread(float[] points) {
    double squares = 0;
    for (float value : points) {
      squares += (double) value * value;
    }
    return Math.sqrt(squares / points.length);
  }
}
