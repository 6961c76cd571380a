package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

import weft.compute.Allocations.Allocation;
import weft.compute.GaussianOps;
import weft.compute.GaussianOps.Gaussians;
import weft.compute.Matrix;
import weft.compute.RowPieces;
import weft.compute.StridedMatrix;
import weft.core.Csr;

/** The Gaussian sweep on a card: {@code gaussian_sweep.cu}. */
final class CudaGaussianSweep implements GaussianOps.Sweep {
  /** {@code kSumRows} of the kernel. */
  private static final int SUM_ROWS = 3;

  private static final int SHORTEST_PIECE = 128;

  private final Session session;
  private final CudaMemory memory;
  private final int rows;
  private final int columns;
  private final RowPieces plan;
  private final long pieces;
  private final long merges;
  private final long indices;
  private final long shares;
  private final long textShares;
  private final Allocation lifetime;

  CudaGaussianSweep(Session session, CudaMemory memory, Csr links, float[] textShares) {
    GaussianOps.requireShapes(links, textShares);
    this.session = session;
    this.memory = memory;
    rows = links.rows();
    columns = links.columns();
    plan = RowPieces.of(links, SHORTEST_PIECE);
    pieces = memory.upload(plan.pieces());
    merges = memory.upload(plan.merges());
    indices = memory.upload(links.indices());
    shares = memory.upload(links.values());
    this.textShares = memory.upload(textShares);
    lifetime = memory.allocations.add(() -> {});
  }

  @Override
  public void run(Gaussians texts, Gaussians now, float rate, Gaussians next) {
    GaussianOps.requireShapes(rows, columns, texts, now, next);
    lifetime.requireLiveIn(memory.allocations);
    StridedMatrix out = memory.allocations.live(next.means());
    long slots = memory.scratch(out.rowBytes() * SUM_ROWS * plan.slots());
    session.launch(
        "gaussian_sweep",
        DevicePieces.columnTiles(plan.count(), out),
        pieces,
        plan.count(),
        indices,
        shares,
        textShares,
        address(texts.means()),
        address(texts.variances()),
        address(now.means()),
        address(now.variances()),
        bits(GaussianOps.VARIANCE_FLOOR),
        bits(rate),
        slots,
        out.address(),
        address(next.variances()),
        vectors(out));
    session.launch(
        "gaussian_merge",
        DevicePieces.columnTiles(plan.cutRows(), out),
        merges,
        plan.cutRows(),
        textShares,
        address(texts.means()),
        address(texts.variances()),
        address(now.means()),
        address(now.variances()),
        bits(rate),
        slots,
        out.address(),
        address(next.variances()),
        vectors(out));
  }

  private long address(Matrix matrix) {
    return memory.allocations.live(matrix).address();
  }
}
