package weft.compute.cpu;

import weft.compute.Matrix;
import weft.compute.RegressionOps;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.core.Csr;

/** Scores a batch of entries, and sums their right rows while those are still in cache. */
final class CpuSquaredError implements RegressionOps.SquaredError {
  private final CpuMemory memory;
  private final Gather gather;
  private final Csr targets;
  private final Gather.Plan plan;
  private final float[] batchSquares;

  CpuSquaredError(CpuMemory memory, Gather gather, Csr targets) {
    Shapes.sparse(targets);
    this.memory = memory;
    this.gather = gather;
    this.targets = targets;
    plan = Gather.Plan.of(targets);
    batchSquares = new float[plan.count()];
  }

  @Override
  public void addGradient(Matrix left, Matrix right, Matrix gradient) {
    RegressionOps.requireShapes(targets.rows(), targets.columns(), left, right, gradient);
    StridedMatrix out = memory.allocations.live(gradient);
    Errors errors = new Errors(memory.allocations.live(left), memory.allocations.live(right));
    gather.run(plan, errors, 1, out, false, out);
  }

  @Override
  public double loss() {
    return RegressionOps.totalLoss(batchSquares);
  }

  private final class Errors implements Gather.Terms {
    private final StridedMatrix left;
    private final StridedMatrix right;

    Errors(StridedMatrix left, StridedMatrix right) {
      this.left = left;
      this.right = right;
    }

    @Override
    public void prepare(int batch, Scratch own) {
      plan.list(batch, targets.indices(), own);
      own.score(left.address(), right.address(), right.rowBytes());
      float squares = 0;
      for (int i = 0; i < own.size; i++) {
        float error = own.dots[i] - targets.values()[own.entries[i]];
        own.weights[i] = error;
        squares += error * error;
      }
      batchSquares[batch] = squares;
    }

    @Override
    public void sum(int row, int from, int to, long start, float scale, long out, Scratch own) {
      int first = own.next;
      own.next += to - from;
      RowLoops.weightedSum(
          right.address(),
          right.rowBytes(),
          own.right,
          own.weights,
          first,
          own.next,
          start,
          scale,
          out);
    }
  }
}
