package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;
import weft.core.Seed;

/** The host side of {@code negative_sampling.cu}. */
final class CudaNegativeSampling implements NegativeSampling {
  private final Session session;
  private final CudaMemory memory;
  private final int nodes;
  private final int poolCount;
  private final float push;
  private final long linkOffsets;
  private final long linkNodes;
  private final long linkWeights;
  private final CudaSparse shares;
  private final long keep;
  private final long alias;
  private final StridedMatrix means;
  private final StridedMatrix pools;
  private final long poolWeights;
  private final DevicePieces pieces;
  private final long pieceLosses;

  CudaNegativeSampling(Session session, CudaMemory memory, EdgeSamples samples, int columns) {
    Csr links = samples.links();
    Shapes.sparse(links);
    this.session = session;
    this.memory = memory;
    nodes = samples.nodes();
    poolCount = samples.pools();
    push = samples.push();
    linkOffsets = memory.upload(links.offsets());
    linkNodes = memory.upload(links.indices());
    linkWeights = memory.upload(links.values());
    shares = new CudaSparse(session, memory, samples.shares());
    keep = memory.upload(samples.partners().keep());
    alias = memory.upload(samples.partners().alias());
    means = memory.matrix(2, columns);
    pools = memory.matrix(poolCount * EdgeSamples.POOL, columns);
    poolWeights = memory.reserve(2L * Float.BYTES * pools.rows());
    pieces = new DevicePieces(session, memory, links);
    pieceLosses = memory.upload(new float[pieces.count]);
  }

  @Override
  public void gradient(Matrix vectors, Seed seed, Clock clock, Matrix gradient) {
    Shapes.nodeRows(nodes, vectors, gradient);
    long x = memory.allocations.live(vectors).address();
    StridedMatrix out = memory.allocations.live(gradient);
    shares.multiply(vectors, 0, means, false, means);
    session.launch(
        "draw_negatives",
        Grid.ofWarps(pools.rows()),
        keep,
        alias,
        shares.values,
        nodes,
        bits(push),
        seed.key(),
        ((CudaClock) clock).address(),
        x,
        means.address(),
        pools.address(),
        poolWeights,
        pools.rows(),
        vectors(out));
    session.launch(
        DevicePieces.forRowsOf(out, "negative_sampling"),
        Grid.ofWarps(pieces.count),
        pieces.address,
        pieces.count,
        linkOffsets,
        linkNodes,
        linkWeights,
        shares.values,
        nodes,
        pools.address(),
        poolWeights,
        poolCount,
        x,
        pieceLosses,
        pieces.slots(out),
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
