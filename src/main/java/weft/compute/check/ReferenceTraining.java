package weft.compute.check;

import static weft.compute.check.Reference.addTo;
import static weft.compute.check.Reference.dot;

import java.util.Arrays;
import weft.compute.EdgeSamples;
import weft.compute.TrainingOps.Adam;
import weft.core.Csr;
import weft.core.Seed;

/** The training steps as plain double-precision loops that scatter, unlike the kernels. */
final class ReferenceTraining {
  private ReferenceTraining() {}

  static double[][] attend(Csr contexts, double[][] x) {
    double[][] out = Reference.map(x, value -> value);
    for (int i = 0; i < x.length; i++) {
      double[] alpha = softmax(contexts, x, i);
      for (int t = 0, entry = contexts.start(i); t < alpha.length; t++, entry++) {
        addTo(out[i], contexts.values()[entry] * alpha[t], x[contexts.indices()[entry]]);
      }
    }
    return out;
  }

  static double[][] attendBackward(Csr contexts, double[][] x, double[][] above) {
    double[][] gradient = Reference.map(above, value -> value);
    for (int i = 0; i < x.length; i++) {
      double[] alpha = softmax(contexts, x, i);
      double[] atAlpha = new double[alpha.length];
      for (int t = 0, entry = contexts.start(i); t < alpha.length; t++, entry++) {
        atAlpha[t] = contexts.values()[entry] * dot(above[i], x[contexts.indices()[entry]]);
      }
      for (int t = 0, entry = contexts.start(i); t < alpha.length; t++, entry++) {
        int j = contexts.indices()[entry];
        double atScore = alpha[t] * (atAlpha[t] - dot(alpha, atAlpha));
        double[] difference = difference(x[i], x[j]);
        addTo(gradient[j], contexts.values()[entry] * alpha[t], above[i]);
        addTo(gradient[i], -2 * atScore, difference);
        addTo(gradient[j], 2 * atScore, difference);
      }
    }
    return gradient;
  }

  /**
   * One step's loss, with the drawn rows taken from {@code drawn} and held still.
   *
   * @param value what the gradient belongs to
   * @param estimate of the full loss, in which a drawn pair counts half, as it is met from both
   *     ends
   */
  record Loss(double value, double estimate, double[][] gradient) {}

  static Loss negativeSampling(
      Csr edges, EdgeSamples samples, Seed seed, int step, double[][] x, double[][] drawn) {
    double[][] gradient = new double[x.length][x[0].length];
    double[][] means = Reference.multiply(samples.shares(), x);
    double exact = samples.push() * dot(means[0], means[1]) / 2;
    double sampled = 0;
    for (int i = 0; i < x.length; i++) {
      for (int edge = edges.start(i); edge < edges.end(i); edge++) {
        int j = edges.indices()[edge];
        double score = dot(x[i], x[j]);
        exact += edges.values()[edge] * Math.log1p(Math.exp(-score));
        addTo(gradient[i], -edges.values()[edge] / (1 + Math.exp(score)), x[j]);
        addTo(gradient[j], -edges.values()[edge] / (1 + Math.exp(score)), x[i]);
      }
      double a = samples.sourceShare(i);
      double b = samples.noiseShare(i);
      addTo(gradient[i], samples.push() * a / 2, means[0]);
      addTo(gradient[i], samples.push() * b / 2, means[1]);
      for (int place = 0; place < EdgeSamples.DRAWS; place++) {
        int j = samples.draw(seed, step, samples.poolOf(i), place);
        double weight =
            samples.drawWeight(j) * (a * samples.noiseShare(j) + b * samples.sourceShare(j));
        double half = dot(x[i], drawn[j]) / 2;
        sampled += weight * Math.log(2 * Math.cosh(half));
        addTo(gradient[i], weight * Math.tanh(half) / 2, drawn[j]);
      }
    }
    return new Loss(exact + sampled, exact + sampled / 2, gradient);
  }

  /** How far Adam moves one value whose gradient at each step is given. */
  static double adamChange(double rate, double... gradients) {
    double mean = 0;
    double square = 0;
    double change = 0;
    for (int step = 1; step <= gradients.length; step++) {
      double g = gradients[step - 1];
      mean = Adam.MEAN_DECAY * mean + (1.0 - Adam.MEAN_DECAY) * g;
      square = Adam.SQUARE_DECAY * square + (1.0 - Adam.SQUARE_DECAY) * g * g;
      double fairMean = mean / (1 - Math.pow(Adam.MEAN_DECAY, step));
      double fairSquare = square / (1 - Math.pow(Adam.SQUARE_DECAY, step));
      change -= rate * fairMean / (Math.sqrt(fairSquare) + Adam.EPSILON);
    }
    return change;
  }

  private static double[] softmax(Csr contexts, double[][] x, int i) {
    double[] terms = new double[contexts.length(i)];
    for (int t = 0; t < terms.length; t++) {
      double[] difference = difference(x[i], x[contexts.indices()[contexts.start(i) + t]]);
      terms[t] = Math.exp(-dot(difference, difference));
    }
    double total = Arrays.stream(terms).sum();
    return Arrays.stream(terms).map(term -> term / total).toArray();
  }

  private static double[] difference(double[] x, double[] y) {
    double[] difference = x.clone();
    addTo(difference, -1, y);
    return difference;
  }
}
