package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;

import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.compute.cuda.Session.Grid;
import weft.core.Seed;

/** The host side of {@code negative_sampling.cu}. */
final class CudaNegativeSampling implements NegativeSampling {
  private final Session session;
  private final CudaMemory memory;
  private final int nodes;
  private final int edges;
  private final int negatives;
  private final long linkOffsets;
  private final long linkNodes;
  private final long linkWeights;
  private final long ring;
  private final long seatOffsets;
  private final long seats;
  private final long turns;
  private final DevicePieces pieces;
  private final long pieceLosses;

  CudaNegativeSampling(Session session, CudaMemory memory, EdgeSamples samples) {
    Shapes.sparse(samples.links());
    this.session = session;
    this.memory = memory;
    nodes = samples.nodes();
    edges = samples.edges();
    negatives = samples.negatives();
    linkOffsets = memory.upload(samples.links().offsets());
    linkNodes = memory.upload(samples.links().indices());
    linkWeights = memory.upload(samples.links().values());
    ring = memory.upload(samples.ring());
    seatOffsets = memory.upload(samples.seatOffsets());
    seats = memory.upload(samples.seats());
    turns = memory.reserve((long) negatives * Integer.BYTES);
    int shortestPiece = DevicePieces.shortestPiece((2L * negatives + 1) * edges);
    pieces = new DevicePieces(session, memory, samples.pieces(shortestPiece));
    pieceLosses = memory.upload(new float[pieces.count]);
  }

  @Override
  public void gradient(Matrix vectors, Seed seed, Clock clock, Matrix gradient) {
    Shapes.nodeRows(nodes, vectors, gradient);
    long x = memory.allocations.live(vectors).address();
    StridedMatrix out = memory.allocations.live(gradient);
    long slots = pieces.slots(out);
    session.launch(
        "draw_negatives",
        Grid.ofThreads(negatives),
        turns,
        negatives,
        edges,
        seed.key(),
        ((CudaClock) clock).address());
    session.launch(
        DevicePieces.forRowsOf(out, "negative_sampling"),
        Grid.ofWarps(pieces.count),
        pieces.address,
        pieces.count,
        linkOffsets,
        linkNodes,
        linkWeights,
        ring,
        seatOffsets,
        seats,
        turns,
        edges,
        negatives,
        x,
        pieceLosses,
        slots,
        out.address(),
        vectors(out));
    pieces.merge(0, out, false, out);
  }

  @Override
  public double loss() {
    pieces.requireLive();
    return EdgeSamples.totalLoss(memory.downloadFloats(pieceLosses, pieces.count));
  }
}
