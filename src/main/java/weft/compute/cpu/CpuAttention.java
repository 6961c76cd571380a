package weft.compute.cpu;

import weft.compute.ContextIndex;
import weft.compute.Matrix;
import weft.compute.RowPieces;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Attention;
import weft.core.Csr;

/** Attention on the CPU. {@code kernels/attention.cu} derives the gradient. */
final class CpuAttention implements Attention {
  private final CpuMemory memory;
  private final Gather gather;
  private final Csr contexts;
  private final int[] readers;
  private final int[] readerEntries;
  private final RowPieces readerPieces;
  private final float[] squaredNorms;

  /**
   * Two values per entry, side by side since the gradient reads them at random: w α, and then α
   * after the forward pass or the pull after the backward one.
   */
  private final float[] shares;

  CpuAttention(CpuMemory memory, Gather gather, Csr contexts) {
    this.memory = memory;
    this.gather = gather;
    this.contexts = contexts;
    ContextIndex index = ContextIndex.of(contexts);
    readers = index.readers().indices();
    readerEntries = index.entries();
    readerPieces = RowPieces.of(index.readers(), Gather.SHORTEST_PIECE);
    squaredNorms = new float[contexts.rows()];
    shares = new float[Math.multiplyExact(2, contexts.entries())];
  }

  @Override
  public void forward(Matrix input, Matrix output) {
    Shapes.nodeRows(contexts.rows(), input, output);
    StridedMatrix x = memory.allocations.live(input);
    StridedMatrix out = memory.allocations.live(output);
    gather.forEach(
        x.rows(),
        (node, own) -> squaredNorms[node] = own.dot(x.row(node), x.address(), x.rowBytes(), node));
    gather.forEach(x.rows(), (node, own) -> attend(node, x, out, own));
  }

  @Override
  public void backward(Matrix input, Matrix outputGradient, Matrix inputGradient) {
    Shapes.nodeRows(contexts.rows(), input, outputGradient, inputGradient);
    StridedMatrix x = memory.allocations.live(input);
    StridedMatrix above = memory.allocations.live(outputGradient);
    StridedMatrix gradient = memory.allocations.live(inputGradient);
    gather.forEach(x.rows(), (node, own) -> backwardAsReader(node, x, above, gradient, own));
    Gather.Terms asContext =
        (_, node, from, to, start, _, sum, own) ->
            backwardAsContext(node, from, to, x, above, start, sum, own);
    gather.run(readerPieces, asContext, 1, gradient, false, gradient);
  }

  private void attend(int node, StridedMatrix x, StridedMatrix out, Scratch own) {
    int first = contexts.start(node);
    int count = contexts.length(node);
    float[] scores = own.dots;
    RowLoops.dots(x.row(node), x.address(), x.rowBytes(), contexts.indices(), first, count, scores);
    float best = Float.NEGATIVE_INFINITY;
    for (int t = 0; t < count; t++) {
      own.rows[t] = contexts.indices()[first + t];
      // The node's own norm is the same in every distance, so the softmax does not see it.
      scores[t] = 2 * scores[t] - squaredNorms[own.rows[t]];
      best = Math.max(best, scores[t]);
    }
    for (int t = 0; t < count; t++) {
      scores[t] -= best;
    }
    ValueLoops.decay(scores, scores, count);
    float total = 0;
    for (int t = 0; t < count; t++) {
      total += scores[t];
    }
    float inverse = 1 / total;
    for (int t = 0; t < count; t++) {
      float alpha = scores[t] * inverse;
      own.weights[t] = alpha * contexts.values()[first + t];
      shares[2 * (first + t)] = own.weights[t];
      shares[2 * (first + t) + 1] = alpha;
    }
    RowLoops.weightedSum(
        x.address(), x.rowBytes(), own.rows, own.weights, 0, count, x.row(node), 1, out.row(node));
  }

  private void backwardAsReader(
      int node, StridedMatrix x, StridedMatrix above, StridedMatrix gradient, Scratch own) {
    int first = contexts.start(node);
    int count = contexts.length(node);
    RowLoops.dots(
        above.row(node), x.address(), x.rowBytes(), contexts.indices(), first, count, own.dots);
    float mean = 0;
    for (int t = 0; t < count; t++) {
      own.dots[t] *= shares[2 * (first + t)];
      mean += own.dots[t];
    }
    for (int t = 0; t < count; t++) {
      own.rows[t] = contexts.indices()[first + t];
      own.weights[t] = 2 * (own.dots[t] - shares[2 * (first + t) + 1] * mean);
      shares[2 * (first + t) + 1] = own.weights[t];
    }
    RowLoops.weightedSum(
        x.address(),
        x.rowBytes(),
        own.rows,
        own.weights,
        0,
        count,
        above.row(node),
        1,
        gradient.row(node));
  }

  private void backwardAsContext(
      int node,
      int from,
      int to,
      StridedMatrix x,
      StridedMatrix above,
      long start,
      long sum,
      Scratch own) {
    // A node that nobody reads already holds its gradient.
    for (int first = from; first < to; first += Scratch.BATCH, start = sum) {
      int count = Math.min(Scratch.BATCH, to - first);
      float pulls = 0;
      for (int i = 0; i < count; i++) {
        int entry = readerEntries[first + i];
        own.rows[i] = readers[first + i];
        own.weights[i] = shares[2 * entry];
        own.otherWeights[i] = shares[2 * entry + 1];
        pulls += own.otherWeights[i];
      }
      own.rows[count] = node;
      own.otherWeights[count] = -pulls;
      RowLoops.weightedSum(
          above.address(), x.rowBytes(), own.rows, own.weights, 0, count, start, 1, sum);
      RowLoops.weightedSum(
          x.address(), x.rowBytes(), own.rows, own.otherWeights, 0, count + 1, sum, 1, sum);
    }
  }
}
