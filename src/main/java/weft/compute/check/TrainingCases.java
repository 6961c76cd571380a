package weft.compute.check;

import static weft.compute.check.Reference.add;
import static weft.compute.check.Reference.dot;
import static weft.compute.check.Reference.map;
import static weft.compute.check.Reference.multiply;
import static weft.compute.check.Reference.transpose;

import java.util.Arrays;
import java.util.function.Supplier;
import weft.compute.Backend;
import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Attention;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.compute.check.ReferenceTraining.Loss;
import weft.core.Csr;
import weft.core.Seed;

/**
 * The cases of {@link weft.compute.TrainingOps}, each forward and then backward. Where a step has
 * no loss of its own, the loss is its output's dot product with a random matrix, {@code above}.
 */
final class TrainingCases {
  private static final int WINDOW = 2;
  private static final int NEGATIVES = 5;

  private TrainingCases() {}

  static void meanPool(Trial t) {
    Backend ops = t.backend;
    int vocabulary = t.rows / 4 + 2;
    Csr texts = Patterns.texts(t.rows, vocabulary, t.nextSeed());
    Sparse windows = ops.sparse(texts);
    Sparse transposed = ops.sparse(texts.transpose());
    Operand words = t.random(vocabulary, t.columns);
    Operand bias = t.random(1, t.columns);
    Operand out = t.random(t.rows, t.columns);
    Operand above = t.random(t.rows, t.columns);
    Matrix inner = ops.zerosLike(out.matrix);
    Operand gradient = t.random(vocabulary, t.columns);
    double gathered = 2.0 * texts.entries() * t.columns;
    t.run(
        2 * gathered,
        gathered + 6 * t.cells(),
        () -> {
          ops.poolAndActivate(windows, words.matrix, bias.matrix, out.matrix);
          ops.copy(above.matrix, inner);
          ops.activationBackward(out.matrix, inner);
          ops.multiply(transposed, inner, gradient.matrix);
        });
    Supplier<double[][]> forward =
        () -> map(add(multiply(texts, words.values()), 1, bias.values()), Math::tanh);
    t.expect(out, forward);
    t.expect(
        gradient, () -> multiply(texts.transpose(), throughTanh(forward.get(), above.values())));
    t.expectGradient(words, gradient, () -> dot(forward.get(), above.values()));
  }

  static void textConvolution(Trial t) {
    Backend ops = t.backend;
    int depth = t.innerSize();
    Operand pooled = t.random(WINDOW * t.rows, depth);
    Operand kernel = t.random(WINDOW * depth, t.columns, 2 / Math.sqrt(depth));
    Operand bias = t.random(1, t.columns);
    Operand out = t.random(t.rows, t.columns);
    Operand above = t.random(t.rows, t.columns);
    Matrix inner = ops.zerosLike(out.matrix);
    Operand pooledGradient = t.random(WINDOW * t.rows, depth);
    Operand kernelGradient = t.random(WINDOW * depth, t.columns);
    t.run(
        6 * WINDOW * t.cells() * depth,
        (6 + 5 * WINDOW) * t.cells(),
        () -> {
          ops.convolveAndActivate(pooled.matrix, kernel.matrix, bias.matrix, out.matrix);
          ops.copy(above.matrix, inner);
          ops.activationBackward(out.matrix, inner);
          for (int r = 0; r < WINDOW; r++) {
            ops.multiplyByTranspose(
                inner, kernel.matrix.block(r, WINDOW), 0, pooledGradient.matrix.block(r, WINDOW));
            ops.transposeMultiply(
                pooled.matrix.block(r, WINDOW), inner, kernelGradient.matrix.block(r, WINDOW));
          }
        });
    Supplier<double[][]> sideBySide =
        () ->
            Reference.table(
                t.rows,
                WINDOW * depth,
                (r, c) -> pooled.values()[c / depth * t.rows + r][c % depth]);
    Supplier<double[][]> forward =
        () -> map(add(multiply(sideBySide.get(), kernel.values()), 1, bias.values()), Math::tanh);
    t.expect(out, forward);
    t.expect(
        kernelGradient,
        () -> multiply(transpose(sideBySide.get()), throughTanh(forward.get(), above.values())));
    t.expectGradient(pooled, pooledGradient, () -> dot(forward.get(), above.values()));
    t.expectGradient(kernel, kernelGradient, () -> dot(forward.get(), above.values()));
  }

  static void attention(Trial t) {
    Csr contexts = Patterns.contexts(t.rows, t.nextSeed());
    Attention attention = t.backend.attention(contexts);
    Operand x = t.nodeVectors();
    Operand out = t.nodeVectors();
    Operand above = t.nodeVectors();
    Operand gradient = t.nodeVectors();
    double gathered = (double) contexts.entries() * t.columns;
    t.run(
        12 * gathered,
        4 * gathered + 6 * t.cells(),
        () -> {
          attention.forward(x.matrix, out.matrix);
          attention.backward(x.matrix, above.matrix, gradient.matrix);
        });
    t.expect(out, () -> ReferenceTraining.attend(contexts, x.values()));
    t.expect(
        gradient, () -> ReferenceTraining.attendBackward(contexts, x.values(), above.values()));
    t.expectGradient(
        x, gradient, () -> dot(ReferenceTraining.attend(contexts, x.values()), above.values()));
  }

  static void negativeSampling(Trial t) {
    Csr edges = Patterns.edges(t.rows, t.nextSeed());
    double[] noise = new double[t.rows];
    Arrays.setAll(noise, node -> Math.pow(edges.rowSum(node), 0.75));
    EdgeSamples samples = EdgeSamples.of(edges, noise, NEGATIVES);
    NegativeSampling sampling = t.backend.negativeSampling(samples, t.columns);
    Operand x = t.nodeVectors();
    Operand gradient = t.nodeVectors();
    Seed seed = t.nextSeed();
    Clock clock = t.backend.clock();
    double gathered = (double) samples.links().entries() * t.columns;
    t.run(
        4 * (gathered + EdgeSamples.POOL * t.cells()),
        gathered + 3 * t.cells(),
        () -> {
          clock.tick();
          sampling.gradient(x.matrix, seed, clock, gradient.matrix);
        });
    Supplier<Loss> loss =
        () ->
            ReferenceTraining.negativeSampling(
                edges, samples, seed, Trial.RUNS, x.values(), x.startingValues());
    t.expect(gradient, () -> loss.get().gradient());
    t.expect(
        () -> new double[][] {{sampling.loss()}}, () -> new double[][] {{loss.get().estimate()}});
    t.expectGradient(x, gradient, () -> loss.get().value());
  }

  /** The values start small, since large ones would hide a wrong update. */
  static void adam(Trial t) {
    Operand x = t.random(t.rows, t.columns, 1e-3);
    Operand early = t.random(t.rows, t.columns);
    Operand late = t.random(t.rows, t.columns);
    Matrix mean = t.backend.zerosLike(x.matrix);
    Matrix square = t.backend.zerosLike(x.matrix);
    Clock clock = t.backend.clock();
    float rate = 0.01f;
    clock.tick();
    t.backend.adam(x.matrix, early.matrix, mean, square, rate, clock);
    t.run(
        10 * t.cells(),
        7 * t.cells(),
        () -> {
          clock.tick();
          t.backend.adam(x.matrix, late.matrix, mean, square, rate, clock);
        });
    t.expect(
        x,
        () ->
            Reference.table(
                t.rows,
                t.columns,
                (r, c) -> {
                  double[] gradients = new double[1 + Trial.RUNS];
                  Arrays.setAll(gradients, step -> (step == 0 ? early : late).values()[r][c]);
                  return x.values()[r][c] + ReferenceTraining.adamChange(rate, gradients);
                }));
  }

  private static double[][] throughTanh(double[][] y, double[][] above) {
    return Reference.table(y.length, y[0].length, (r, c) -> above[r][c] * (1 - y[r][c] * y[r][c]));
  }
}
