package weft.compute.cpu;

import weft.compute.ContextIndex;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Attention;
import weft.core.Csr;

/** Attention on the CPU. {@code kernels/attention.cu} derives the gradient. */
final class CpuAttention implements Attention {
  private final CpuMemory memory;
  private final Gather gather;
  private final Csr contexts;
  private final Gather.Plan plan;
  private final int[] readers;
  private final int[] readerEntries;
  private final Gather.Plan readerPlan;
  private final float[] squaredNorms;

  /** For each entry, w α. */
  private final float[] weights;

  /** For each entry, α after the forward pass and the pull after the backward one. */
  private final float[] others;

  CpuAttention(CpuMemory memory, Gather gather, Csr contexts) {
    this.memory = memory;
    this.gather = gather;
    this.contexts = contexts;
    ContextIndex index = ContextIndex.of(contexts);
    plan = Gather.Plan.of(contexts);
    readers = index.readers().indices();
    readerEntries = index.entries();
    readerPlan = Gather.Plan.of(index.readers());
    squaredNorms = new float[contexts.rows()];
    weights = new float[contexts.entries()];
    others = new float[contexts.entries()];
  }

  @Override
  public void forward(Matrix input, Matrix output) {
    Shapes.nodeRows(contexts.rows(), input, output);
    StridedMatrix x = memory.allocations.live(input);
    gather.forRanges(
        x.rows(),
        (from, to, own) -> {
          own.scoreSquares(x, from, to);
          System.arraycopy(own.dots, 0, squaredNorms, from, to - from);
        });
    gather.run(
        plan,
        new OverContexts(x, x, this::softmax, weights),
        1,
        x,
        false,
        memory.allocations.live(output));
  }

  @Override
  public void backward(Matrix input, Matrix outputGradient, Matrix inputGradient) {
    Shapes.nodeRows(contexts.rows(), input, outputGradient, inputGradient);
    StridedMatrix x = memory.allocations.live(input);
    StridedMatrix above = memory.allocations.live(outputGradient);
    StridedMatrix gradient = memory.allocations.live(inputGradient);
    gather.run(plan, new OverContexts(above, x, this::pulls, others), 1, above, false, gradient);
    Gather.Terms asContext =
        (node, from, to, start, _, sum, own) ->
            sumReaders(node, from, to, x, above, start, sum, own);
    gather.run(readerPlan, asContext, 1, gradient, false, gradient);
  }

  /** Scores the nodes' rows against their contexts, weighs the scores, and sums the contexts. */
  private final class OverContexts implements Gather.Terms {
    private final StridedMatrix nodes;
    private final StridedMatrix x;
    private final Gather.RangeTask weigh;
    private final float[] entryWeights;

    OverContexts(
        StridedMatrix nodes, StridedMatrix x, Gather.RangeTask weigh, float[] entryWeights) {
      this.nodes = nodes;
      this.x = x;
      this.weigh = weigh;
      this.entryWeights = entryWeights;
    }

    @Override
    public void prepare(int batch, Scratch own) {
      plan.list(batch, contexts.indices(), own);
      own.score(nodes.address(), x.address(), x.rowBytes());
      // No row of contexts is long enough to be cut, so the pieces are the nodes.
      weigh.run(plan.batches()[batch], plan.batches()[batch + 1], own);
    }

    @Override
    public void sum(int node, int from, int to, long start, float scale, long out, Scratch own) {
      RowLoops.weightedSum(
          x.address(), x.rowBytes(), contexts.indices(), entryWeights, from, to, start, scale, out);
    }
  }

  private void softmax(int firstNode, int endNode, Scratch own) {
    float[] scores = own.dots;
    int base = contexts.start(firstNode);
    for (int node = firstNode; node < endNode; node++) {
      int from = contexts.start(node) - base;
      int to = contexts.end(node) - base;
      int best = Integer.MIN_VALUE;
      for (int i = from; i < to; i++) {
        // The node's own norm is the same in every distance, so the softmax does not see it.
        scores[i] = 2 * scores[i] - squaredNorms[own.right[i]];
        // A softmax needs only a shift near the largest score, and integers compare faster.
        best = Math.max(best, (int) scores[i]);
      }
      for (int i = from; i < to; i++) {
        scores[i] -= best + 1f;
      }
    }
    ValueLoops.decay(scores, scores, own.size);
    for (int node = firstNode; node < endNode; node++) {
      float total = 0;
      for (int entry = contexts.start(node); entry < contexts.end(node); entry++) {
        total += scores[entry - base];
      }
      float inverse = 1 / total;
      for (int entry = contexts.start(node); entry < contexts.end(node); entry++) {
        others[entry] = scores[entry - base] * inverse;
        weights[entry] = others[entry] * contexts.values()[entry];
      }
    }
  }

  private void pulls(int firstNode, int endNode, Scratch own) {
    int base = contexts.start(firstNode);
    for (int node = firstNode; node < endNode; node++) {
      float total = 0;
      for (int entry = contexts.start(node); entry < contexts.end(node); entry++) {
        total += own.dots[entry - base] * weights[entry];
      }
      for (int entry = contexts.start(node); entry < contexts.end(node); entry++) {
        others[entry] = 2 * (own.dots[entry - base] * weights[entry] - others[entry] * total);
      }
    }
  }

  private void sumReaders(
      int node,
      int from,
      int to,
      StridedMatrix x,
      StridedMatrix above,
      long start,
      long sum,
      Scratch own) {
    int count = to - from;
    own.clear(count + 1);
    float pulls = 0;
    for (int i = 0; i < count; i++) {
      int entry = readerEntries[from + i];
      own.right[i] = readers[from + i];
      own.weights[i] = weights[entry];
      own.otherWeights[i] = others[entry];
      pulls += others[entry];
    }
    own.right[count] = node;
    own.otherWeights[count] = -pulls;
    RowLoops.weightedSum(
        above.address(), x.rowBytes(), own.right, own.weights, 0, count, start, 1, sum);
    RowLoops.weightedSum(
        x.address(), x.rowBytes(), own.right, own.otherWeights, 0, count + 1, sum, 1, sum);
  }
}
