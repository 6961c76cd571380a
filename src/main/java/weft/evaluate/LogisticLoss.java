package weft.evaluate;

import java.util.Arrays;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.RegressionOps;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;

/**
 * For each of some classes, Σ (ln(1 + exp z) − y z) + penalty ‖w‖² / 2, where z = x·w + b. A point
 * is w followed by b. The term y z is linear, so the labels enter only through the sum of each
 * class's rows, and a pass does not read them. Its buffers live in the caller's scope.
 */
final class LogisticLoss {
  private static final int BLOCK_ROWS = 1 << 16;
  private static final int SAMPLED_ROWS = 256;

  /** About how much of its first curvature the loss keeps once classes are apart. */
  private static final double KEPT_CURVATURE = 0.3;

  /** A pass narrows by whole vectors as classes drop out. */
  private static final int WIDTH_STEP = 16;

  record Value(double loss, double[] gradient) {}

  private record Buffers(
      Matrix weights, Matrix bias, Matrix scores, Matrix sums, Matrix products) {}

  private final Backend ops;
  private final Matrix x;
  private final Csr members;
  private final double penalty;
  private final int dim;
  private final float[] classSums;
  private final float[] total;
  private final double[] variances;
  private Buffers buffers;

  /** Row c of {@code members} lists the rows of {@code x} that belong to class c. */
  LogisticLoss(Backend ops, Matrix x, Csr members, double penalty) {
    this.ops = ops;
    this.x = x;
    this.members = members;
    this.penalty = penalty;
    dim = x.columns();
    classSums = sums(members);
    total = sums(Csr.row(x.rows(), _ -> 1));
    variances = sampledVariances();
    buffers = buffers(members.rows());
  }

  /** A search for a class that has some of the rows, from the best model without weights. */
  Lbfgs search(int label) {
    double[] start = new double[dim + 1];
    start[dim] = Math.log((double) members.length(label) / (x.rows() - members.length(label)));
    return new Lbfgs(start, preconditioner(label));
  }

  /** The value for each class {@code labels[i]} at {@code points[i]}, in one pass over the rows. */
  Value[] at(int[] labels, double[][] points) {
    int width = Math.ceilDiv(labels.length, WIDTH_STEP) * WIDTH_STEP;
    if (width < buffers.weights.rows()) {
      buffers = buffers(width);
    }
    upload(points);
    double[] losses = new double[labels.length];
    double[][] gradients = new double[labels.length][dim + 1];
    for (int first = 0; first < x.rows(); first += BLOCK_ROWS) {
      addBlock(x.slice(first, Math.min(BLOCK_ROWS, x.rows() - first)), losses, gradients);
    }
    Value[] values = new Value[labels.length];
    Arrays.setAll(values, i -> withLinearTerms(labels[i], points[i], losses[i], gradients[i]));
    return values;
  }

  private void upload(double[][] points) {
    float[] weights = new float[buffers.weights.rows() * dim];
    float[] bias = new float[buffers.weights.rows()];
    for (int i = 0; i < points.length; i++) {
      for (int j = 0; j < dim; j++) {
        weights[i * dim + j] = (float) points[i][j];
      }
      bias[i] = (float) points[i][dim];
    }
    ops.upload(Table.of(bias.length, dim, weights), buffers.weights);
    ops.upload(Table.of(1, bias.length, bias), buffers.bias);
  }

  private void addBlock(Matrix block, double[] losses, double[][] gradients) {
    int parts = RegressionOps.summedParts(block.rows());
    Matrix scores = buffers.scores.slice(0, block.rows());
    Matrix partSums = buffers.sums.slice(0, 2 * parts);
    ops.multiplyByTranspose(block, buffers.weights, 0, scores);
    ops.logisticSums(scores, buffers.bias, partSums);
    ops.transposeMultiply(scores, block, buffers.products);
    float[] sums = ops.download(partSums).toArray();
    float[] products = ops.download(buffers.products).toArray();
    for (int i = 0; i < losses.length; i++) {
      for (int part = 0; part < parts; part++) {
        losses[i] += sums[part * scores.columns() + i];
        gradients[i][dim] += sums[(parts + part) * scores.columns() + i];
      }
      for (int j = 0; j < dim; j++) {
        gradients[i][j] += products[i * dim + j];
      }
    }
  }

  private Value withLinearTerms(int label, double[] point, double loss, double[] gradient) {
    for (int j = 0; j < dim; j++) {
      loss += point[j] * (penalty * point[j] / 2 - classSums[label * dim + j]);
      gradient[j] += penalty * point[j] - classSums[label * dim + j];
    }
    gradient[dim] -= members.length(label);
    return new Value(loss - point[dim] * members.length(label), gradient);
  }

  /**
   * The curvature comes from the rows near the border, which lie about halfway between the means of
   * the class and of the rest. Measured from there, weights and intercept hardly interact.
   */
  private UnaryOperator<double[]> preconditioner(int label) {
    double inside = members.length(label);
    double outside = x.rows() - inside;
    double curvature = KEPT_CURVATURE * inside * outside / x.rows();
    double[] border = new double[dim];
    double[] inverses = new double[dim];
    for (int j = 0; j < dim; j++) {
      double sum = classSums[label * dim + j];
      border[j] = (sum / inside + (total[j] - sum) / outside) / 2;
      inverses[j] = 1 / (curvature * variances[j] + penalty);
    }
    return gradient -> {
      double[] step = new double[dim + 1];
      double intercept = gradient[dim] / curvature;
      for (int j = 0; j < dim; j++) {
        step[j] = inverses[j] * (gradient[j] - border[j] * gradient[dim]);
        intercept -= border[j] * step[j];
      }
      step[dim] = intercept;
      return step;
    };
  }

  private double[] sampledVariances() {
    int count = Math.min(SAMPLED_ROWS, x.rows());
    int[] rows = IntStream.range(0, count).map(i -> (int) ((long) i * x.rows() / count)).toArray();
    float[] sample = sums(Csr.selection(rows, x.rows()));
    double[] variances = new double[dim];
    for (int at = 0; at < sample.length; at++) {
      double deviation = sample[at] - (double) total[at % dim] / x.rows();
      variances[at % dim] += deviation * deviation / count;
    }
    return variances;
  }

  private float[] sums(Csr groups) {
    try (Scope _ = ops.scope()) {
      Matrix sums = ops.zeros(groups.rows(), dim);
      ops.multiply(ops.sparse(groups), x, sums);
      return ops.download(sums).toArray();
    }
  }

  private Buffers buffers(int width) {
    int rows = Math.min(BLOCK_ROWS, x.rows());
    return new Buffers(
        ops.zeros(width, dim),
        ops.zeros(1, width),
        ops.zeros(rows, width),
        ops.zeros(2 * RegressionOps.summedParts(rows), width),
        ops.zeros(width, dim));
  }
}
