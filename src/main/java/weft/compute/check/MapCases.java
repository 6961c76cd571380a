package weft.compute.check;

import weft.compute.MapOps;
import weft.compute.MapOps.Forces;
import weft.core.Csr;

/** The case of {@link MapOps}, with exact sums. */
final class MapCases {
  /** Exact sums take every pair, so a large size is timed on this many points. */
  private static final int MOST_POINTS = 20_000;

  private static final int RADIUS = 5;

  private MapCases() {}

  static void forces(Trial t) {
    // Two points alone are at rest wherever they lie, and have no slope to compare.
    int count = Math.clamp(t.rows, 5, MOST_POINTS);
    Csr affinities = affinities(Patterns.edges(count, t.nextSeed()));
    Operand at = t.random(count, 2, RADIUS);
    float[] points = t.backend.download(at.matrix).toArray();
    MapOps.Field field = t.backend.mapField(affinities, 0);
    Forces forces = Forces.roomFor(count);
    t.runUnreplayed(
        13.0 * count * count + 10.0 * affinities.entries(),
        4.0 * affinities.entries() + 7.0 * count,
        () -> field.measure(points, forces));
    t.expect(() -> pairs(forces.pulls(), 1), () -> Sums.of(affinities, at.values()).pulls);
    t.expect(() -> pairs(forces.pushes(), 1), () -> Sums.of(affinities, at.values()).pushes);
    t.expect(
        () -> Reference.row(forces.weights()),
        () -> new double[][] {Sums.of(affinities, at.values()).weights});
    t.expectGradient(
        at,
        () -> {
          float[] slopes = new float[points.length];
          forces.slopes(1, slopes);
          return pairs(slopes, 4);
        },
        () -> Sums.of(affinities, at.values()).loss);
  }

  private static Csr affinities(Csr edges) {
    Csr backwards = edges.filter((row, entry) -> edges.indices()[entry] != row).transpose();
    Csr both = backwards.merge(backwards.transpose(), Double::sum).withUnitMean();
    return both.map((_, _, value) -> (double) value / both.entries());
  }

  private static double[][] pairs(float[] values, double scale) {
    return Reference.table(values.length / 2, 2, (point, axis) -> scale * values[2 * point + axis]);
  }

  /** The loss is KL(p ‖ q), less a constant. */
  private record Sums(double[][] pulls, double[][] pushes, double[] weights, double loss) {
    static Sums of(Csr affinities, double[][] y) {
      double[][] pulls = new double[y.length][2];
      double[][] pushes = new double[y.length][2];
      double[] weights = new double[y.length];
      double loss = 0;
      double total = 0;
      for (int i = 0; i < y.length; i++) {
        for (double[] other : y) {
          double[] gap = {y[i][0] - other[0], y[i][1] - other[1]};
          double weight = 1 / (1 + Reference.dot(gap, gap));
          weights[i] += weight;
          Reference.addTo(pushes[i], weight * weight, gap);
        }
        total += weights[i] - 1;
        for (int entry = affinities.start(i); entry < affinities.end(i); entry++) {
          double[] other = y[affinities.indices()[entry]];
          double[] gap = {y[i][0] - other[0], y[i][1] - other[1]};
          double weight = 1 / (1 + Reference.dot(gap, gap));
          Reference.addTo(pulls[i], affinities.values()[entry] * weight, gap);
          loss -= affinities.values()[entry] * Math.log(weight);
        }
      }
      return new Sums(pulls, pushes, weights, loss + Math.log(total));
    }
  }
}
