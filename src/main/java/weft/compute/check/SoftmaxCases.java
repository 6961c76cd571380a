package weft.compute.check;

import java.util.function.Supplier;
import weft.compute.SoftmaxOps;
import weft.compute.SoftmaxOps.SampledSoftmax;
import weft.compute.TrainingOps.Clock;
import weft.core.Csr;
import weft.core.Seed;

/** The case of {@link SoftmaxOps}. */
final class SoftmaxCases {
  private static final int NOISE = 10;

  private record Loss(double value, double[][] xGradient, double[][] yGradient) {}

  private SoftmaxCases() {}

  static void sampledSoftmax(Trial t) {
    Csr edges = Patterns.edges(t.rows, t.nextSeed());
    SampledSoftmax softmax = t.backend.sampledSoftmax(edges, NOISE);
    Operand x = t.random(t.rows, t.columns, 2);
    Operand y = t.nodeVectors();
    Operand xGradient = t.nodeVectors();
    Operand yGradient = t.nodeVectors();
    Seed seed = t.nextSeed();
    Clock clock = t.backend.clock();
    double gathered = 3 * ((double) edges.entries() * t.columns + NOISE * t.cells());
    t.run(
        2 * gathered,
        gathered + 8 * t.cells(),
        () -> {
          clock.tick();
          softmax.gradient(x.matrix, y.matrix, seed, clock, xGradient.matrix, yGradient.matrix);
        });
    Supplier<Loss> loss = () -> loss(edges, seed, x.values(), y.values());
    t.expect(xGradient, () -> loss.get().xGradient());
    t.expect(yGradient, () -> loss.get().yGradient());
    t.expect(() -> new double[][] {{softmax.loss()}}, () -> new double[][] {{loss.get().value()}});
    t.expectGradient(x, xGradient, () -> loss.get().value());
    t.expectGradient(y, yGradient, () -> loss.get().value());
  }

  /** A softmax of its own for every edge, whose target is the last candidate. */
  private static Loss loss(Csr edges, Seed seed, double[][] x, double[][] y) {
    int nodes = edges.rows();
    double[][] xGradient = new double[nodes][x[0].length];
    double[][] yGradient = new double[nodes][x[0].length];
    int[] candidates = new int[NOISE + 1];
    double[] terms = new double[NOISE + 1];
    double value = 0;
    for (int i = 0; i < nodes; i++) {
      for (int entry = edges.start(i); entry < edges.end(i); entry++) {
        double sum = 0;
        for (int k = 0; k <= NOISE; k++) {
          candidates[k] =
              k == NOISE
                  ? edges.indices()[entry]
                  : (i + SoftmaxOps.shift(seed, Trial.RUNS, k, nodes)) % nodes;
          terms[k] = Math.exp(Reference.dot(x[i], y[candidates[k]]));
          sum += terms[k];
        }
        double weight = edges.values()[entry];
        value -= weight * Math.log(terms[NOISE] / sum);
        for (int k = 0; k <= NOISE; k++) {
          double slope = weight * (terms[k] / sum - (k == NOISE ? 1 : 0));
          Reference.addTo(xGradient[i], slope, y[candidates[k]]);
          Reference.addTo(yGradient[candidates[k]], slope, x[i]);
        }
      }
    }
    return new Loss(value, xGradient, yGradient);
  }
}
