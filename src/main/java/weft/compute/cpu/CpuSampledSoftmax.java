package weft.compute.cpu;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.SoftmaxOps;
import weft.compute.SoftmaxOps.SampledSoftmax;
import weft.compute.Sparse;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.core.Csr;
import weft.core.Seed;

/** Finds the loss's slope at every score, and then gathers rows with the slopes as weights. */
final class CpuSampledSoftmax implements SampledSoftmax {
  private final Backend ops;
  private final CpuMemory memory;
  private final Gather gather;
  private final Csr edges;
  private final Gather.Plan plan;
  private final int nodes;
  private final int noise;
  private final int[] shifts;

  /** The edges, by source and by target, with this step's slopes as their values. */
  private final Csr slopes;

  private final Csr slopesByTarget;
  private final int[] mirrors;
  private final Sparse pulls;
  private final Sparse pullsByTarget;

  /** For each source, ln Σ_z exp(x·y_z). */
  private final float[] noiseScores;

  /** For each source and draw: its share of that sum, and later its slope. */
  private final float[] pushes;

  private final float[] losses;

  CpuSampledSoftmax(Backend ops, CpuMemory memory, Gather gather, Csr edges, int noise) {
    SoftmaxOps.requireShapes(edges, noise);
    this.ops = ops;
    this.memory = memory;
    this.gather = gather;
    this.edges = edges;
    this.noise = noise;
    nodes = edges.rows();
    plan = Gather.Plan.of(edges);
    shifts = new int[noise];
    slopes = edges.map((_, _, _) -> 0);
    slopesByTarget = slopes.transpose();
    mirrors = slopesByTarget.mirroredEntries();
    pulls = ops.sparse(slopes);
    pullsByTarget = ops.sparse(slopesByTarget);
    noiseScores = new float[nodes];
    pushes = new float[Math.multiplyExact(nodes, noise)];
    losses = new float[plan.count()];
  }

  @Override
  public void gradient(
      Matrix sources, Matrix targets, Seed seed, Clock clock, Matrix xGradient, Matrix yGradient) {
    Shapes.is(sources, nodes, sources.columns());
    Shapes.same(sources, targets, xGradient, yGradient);
    StridedMatrix x = memory.allocations.live(sources);
    StridedMatrix y = memory.allocations.live(targets);
    StridedMatrix dx = memory.allocations.live(xGradient);
    StridedMatrix dy = memory.allocations.live(yGradient);
    Arrays.setAll(shifts, k -> SoftmaxOps.shift(seed, ((CpuClock) clock).steps, k, nodes));
    long zeros = memory.zeros.atLeast(x.rowBytes());
    forEach(nodes, (source, own) -> scoreNoise(source, x, y, own));
    forEach(plan.count(), (batch, own) -> scoreEdges(batch, x, y, own));
    forEach(nodes, (source, own) -> pushSource(source, y, zeros, dx, own));
    forEach(nodes, (target, own) -> pushTarget(target, x, zeros, dy, own));
    ops.multiply(pulls, y, 1, dx, dx);
    ops.multiply(pullsByTarget, x, 1, dy, dy);
  }

  @Override
  public double loss() {
    double sum = 0;
    for (float loss : losses) {
      sum += loss;
    }
    return sum;
  }

  private void scoreNoise(int source, StridedMatrix x, StridedMatrix y, Scratch own) {
    listNoise(source, own);
    own.score(x.address(), y.address(), x.rowBytes());
    float largest = own.dots[0];
    for (int k = 1; k < noise; k++) {
      largest = Math.max(largest, own.dots[k]);
    }
    for (int k = 0; k < noise; k++) {
      own.dots[k] -= largest;
    }
    ValueLoops.decay(own.dots, own.weights, noise);
    float sum = 0;
    for (int k = 0; k < noise; k++) {
      sum += own.weights[k];
    }
    for (int k = 0; k < noise; k++) {
      pushes[source * noise + k] = own.weights[k] / sum;
    }
    noiseScores[source] = largest + (float) StrictMath.log(sum);
  }

  /** Against all its noise as one rival, an edge's loss is the logistic one. */
  private void scoreEdges(int batch, StridedMatrix x, StridedMatrix y, Scratch own) {
    plan.list(batch, edges.indices(), own);
    own.score(x.address(), y.address(), x.rowBytes());
    for (int i = 0; i < own.size; i++) {
      own.dots[i] -= noiseScores[own.left[i]];
      own.weights[i] = edges.values()[own.entries[i]];
    }
    losses[batch] = own.toSlopes(own.size, 0);
    for (int i = 0; i < own.size; i++) {
      slopes.values()[own.entries[i]] = own.weights[i];
      slopesByTarget.values()[mirrors[own.entries[i]]] = own.weights[i];
    }
  }

  /** A softmax's slopes add up to zero, so the noise shares what the edges pull. */
  private void pushSource(int source, StridedMatrix y, long zeros, StridedMatrix out, Scratch own) {
    float total = (float) -slopes.rowSum(source);
    listNoise(source, own);
    for (int k = 0; k < noise; k++) {
      pushes[source * noise + k] *= total;
      own.weights[k] = pushes[source * noise + k];
    }
    RowLoops.weightedSum(
        y.address(), y.rowBytes(), own.right, own.weights, 0, noise, zeros, 0, out.row(source));
  }

  private void pushTarget(int target, StridedMatrix x, long zeros, StridedMatrix out, Scratch own) {
    own.clear(noise);
    for (int k = 0; k < noise; k++) {
      own.left[k] = wrapped(target - shifts[k]);
      own.weights[k] = pushes[own.left[k] * noise + k];
    }
    RowLoops.weightedSum(
        x.address(), x.rowBytes(), own.left, own.weights, 0, noise, zeros, 0, out.row(target));
  }

  private void listNoise(int source, Scratch own) {
    own.clear(noise);
    for (int shift : shifts) {
      own.add(source, wrapped(source - nodes + shift));
    }
  }

  private int wrapped(int node) {
    return node < 0 ? node + nodes : node;
  }

  private void forEach(int items, ItemTask task) {
    gather.forRanges(
        items,
        (from, to, own) -> {
          for (int item = from; item < to; item++) {
            task.run(item, own);
          }
        });
  }

  @FunctionalInterface
  private interface ItemTask {
    void run(int item, Scratch own);
  }
}
