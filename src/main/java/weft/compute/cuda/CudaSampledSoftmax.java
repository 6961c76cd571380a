package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.VECTOR;
import static weft.compute.cuda.CudaMemory.vectors;

import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.SoftmaxOps;
import weft.compute.SoftmaxOps.SampledSoftmax;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;
import weft.core.Seed;

/** The host side of {@code sampled_softmax.cu}. */
final class CudaSampledSoftmax implements SampledSoftmax {
  private final Session session;
  private final CudaMemory memory;
  private final int nodes;
  private final int noise;

  /** The edges, by source and by target, with this step's slopes as their values. */
  private final CudaSparse slopes;

  private final CudaSparse slopesByTarget;
  private final long weights;
  private final long mirrors;
  private final long noiseScores;
  private final long shares;

  /** For each source: what its edges pull, and their loss. */
  private final StridedMatrix totals;

  CudaSampledSoftmax(Session session, CudaMemory memory, Csr edges, int noise) {
    SoftmaxOps.requireShapes(edges, noise);
    this.session = session;
    this.memory = memory;
    this.noise = noise;
    nodes = edges.rows();
    Csr byTarget = edges.transpose();
    slopes = new CudaSparse(session, memory, edges);
    slopesByTarget = new CudaSparse(session, memory, byTarget);
    weights = memory.upload(edges.values());
    mirrors = memory.upload(byTarget.mirroredEntries());
    noiseScores = memory.reserve((long) Float.BYTES * nodes);
    shares = memory.reserve((long) Float.BYTES * nodes * noise);
    totals = memory.matrix(nodes, 2);
  }

  @Override
  public void gradient(
      Matrix sources, Matrix targets, Seed seed, Clock clock, Matrix xGradient, Matrix yGradient) {
    Shapes.is(sources, nodes, sources.columns());
    Shapes.same(sources, targets, xGradient, yGradient);
    long x = memory.allocations.live(sources).address();
    long y = memory.allocations.live(targets).address();
    StridedMatrix dx = memory.allocations.live(xGradient);
    long step = ((CudaClock) clock).address();
    DevicePieces pieces = slopes.pieces;
    long slots = pieces.slots(totals);
    session.launch(
        "softmax_noise",
        Grid.ofWarps(nodes),
        x,
        y,
        nodes,
        vectors(dx),
        noise,
        seed.key(),
        step,
        noiseScores,
        shares);
    session.launch(
        "softmax_edges",
        Grid.ofWarps(pieces.count),
        pieces.address,
        pieces.count,
        slopes.indices,
        weights,
        mirrors,
        x,
        y,
        vectors(dx),
        noiseScores,
        slopes.values,
        slopesByTarget.values,
        slots,
        totals.address());
    pieces.merge(0, totals, false, totals);
    session.launch(
        "softmax_push",
        DevicePieces.columnTiles(nodes, dx),
        x,
        y,
        nodes,
        vectors(dx),
        noise,
        seed.key(),
        step,
        shares,
        totals.address(),
        dx.address(),
        memory.allocations.live(yGradient).address());
    slopes.multiply(targets, 1, xGradient, false, xGradient);
    slopesByTarget.multiply(sources, 1, yGradient, false, yGradient);
  }

  @Override
  public double loss() {
    long address = memory.allocations.live(totals).address();
    float[] values = memory.downloadFloats(address, Math.multiplyExact(VECTOR, nodes));
    double sum = 0;
    for (int at = 1; at < values.length; at += VECTOR) {
      sum += values[at];
    }
    return sum;
  }
}
