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
  record Loss(double value, double[][] gradient) {}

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

  static Loss negativeSampling(Csr edges, EdgeSamples samples, Seed seed, int step, double[][] x) {
    double[][] gradient = new double[x.length][x[0].length];
    double loss = 0;
    for (int u = 0; u < x.length; u++) {
      for (int edge = edges.start(u); edge < edges.end(u); edge++) {
        double weight = edges.values()[edge];
        loss += logistic(x, u, edges.indices()[edge], 1, weight, gradient);
        for (int negative = 0; negative < samples.negatives(); negative++) {
          int count = edges.entries();
          int seat = count + (edge + samples.turn(seed, step, negative)) % count;
          loss += logistic(x, u, samples.node(seat), -1, weight * samples.weight(seat), gradient);
        }
      }
    }
    return new Loss(loss, gradient);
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

  private static double logistic(
      double[][] x, int u, int v, int label, double weight, double[][] gradient) {
    double margin = label * dot(x[u], x[v]);
    double slope = -label * weight / (1 + Math.exp(margin));
    addTo(gradient[u], slope, x[v]);
    addTo(gradient[v], slope, x[u]);
    return weight * Math.log1p(Math.exp(-margin));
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
