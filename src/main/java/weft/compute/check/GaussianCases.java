package weft.compute.check;

import static weft.compute.GaussianOps.VARIANCE_FLOOR;

import weft.compute.GaussianOps;
import weft.compute.GaussianOps.Gaussians;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;

/** The case of {@link GaussianOps}. */
final class GaussianCases {
  private static final float RATE = 0.7f;

  /** Random Gaussians on the back end. The variances span three powers of ten; a few are zero. */
  private record Drawn(Operand means, Table variances, Gaussians onDevice) {
    static Drawn of(Trial t, int rows) {
      Operand means = t.random(rows, t.columns);
      Seed seed = t.nextSeed();
      Table variances =
          Table.of(
              rows,
              t.columns,
              (r, c) -> {
                double draw = seed.uniform((long) r * t.columns + c);
                return draw < 0.01 ? 0 : Math.pow(1000, -draw);
              });
      Matrix uploaded = t.backend.upload(variances);
      return new Drawn(means, variances, new Gaussians(means.matrix, uploaded));
    }
  }

  private GaussianCases() {}

  static void sweep(Trial t) {
    Csr weights = Patterns.texts(t.rows, t.rows + 1, t.nextSeed());
    float[] textShares = new float[t.rows];
    double[] scales = new double[t.rows];
    for (int row = 0; row < t.rows; row++) {
      textShares[row] = weights.length(row) == 0 ? 1 : (row + 1) % 3 / 4f;
      scales[row] = (1 - textShares[row]) / weights.rowSum(row);
    }
    Csr links = weights.map((row, _, weight) -> weight * scales[row]);
    GaussianOps.Sweep sweep = t.backend.gaussianSweep(links, textShares);
    Drawn texts = Drawn.of(t, t.rows);
    Drawn now = Drawn.of(t, t.rows + 1);
    Operand means = t.random(t.rows, t.columns);
    Operand variances = t.random(t.rows, t.columns);
    Gaussians next = new Gaussians(means.matrix, variances.matrix);
    double gathered = (double) links.entries() * t.columns;
    t.run(
        11 * gathered,
        2 * gathered + 6 * t.cells(),
        () -> sweep.run(texts.onDevice, now.onDevice, RATE, next));
    Table.Values mean = (i, c) -> nextMean(links, textShares[i], texts, now, i, c);
    Table.Values variance = (i, c) -> nextVariance(links, textShares[i], texts, now, i, c);
    t.expect(means, () -> Reference.table(t.rows, t.columns, mean));
    t.expect(variances, () -> Reference.table(t.rows, t.columns, variance));
  }

  private static double nextMean(Csr links, double share, Drawn texts, Drawn now, int i, int c) {
    double[][] means = now.means.values();
    double sum = share * texts.means.values()[i][c];
    double weight = share;
    for (int link = links.start(i); link < links.end(i); link++) {
      int j = links.indices()[link];
      double ratio =
          ((double) now.variances.get(i, c) + VARIANCE_FLOOR)
              / ((double) now.variances.get(j, c) + VARIANCE_FLOOR);
      double k = links.values()[link] * (1 + ratio);
      sum += k * means[j][c];
      weight += k;
    }
    return (1 - RATE) * means[i][c] + RATE * sum / weight;
  }

  private static double nextVariance(
      Csr links, double share, Drawn texts, Drawn now, int i, int c) {
    double[][] means = now.means.values();
    double gap = texts.means.values()[i][c] - means[i][c];
    double sum = share * (texts.variances.get(i, c) + gap * gap);
    for (int link = links.start(i); link < links.end(i); link++) {
      gap = means[links.indices()[link]][c] - means[i][c];
      sum += links.values()[link] * gap * gap;
    }
    return (1.0 - RATE) * now.variances.get(i, c) + RATE * sum;
  }
}
