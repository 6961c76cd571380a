package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

import weft.compute.Allocations.Allocation;
import weft.compute.RowPieces;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;

/** {@link RowPieces} on the card, and the second pass that joins the cut rows. */
final class DevicePieces {
  /** Enough pieces to give every warp of a large card a few. */
  private static final int WANTED_PIECES = 1 << 15;

  final long address;
  final int count;
  final long merges;
  final int cutRows;
  final int slots;

  private final Session session;
  private final CudaMemory memory;
  private final Allocation lifetime;

  DevicePieces(Session session, CudaMemory memory, Csr entries) {
    // A small job is cut finely, to fill the card; a large one coarsely, to spare the second pass.
    RowPieces plan = RowPieces.of(entries, Math.clamp(entries.entries() / WANTED_PIECES, 64, 1024));
    this.session = session;
    this.memory = memory;
    address = memory.upload(plan.pieces());
    count = plan.count();
    merges = memory.upload(plan.merges());
    cutRows = plan.cutRows();
    slots = plan.slots();
    lifetime = memory.allocations.add(() -> {});
  }

  /** The grid of a gather whose warps take 128 columns each. */
  static Grid columnTiles(int pieces, StridedMatrix out) {
    return new Grid(Grid.ofWarps(pieces).x(), Math.ceilDiv(vectors(out), Session.WARP), 1);
  }

  /** The variant of a kernel whose warps hold whole rows of {@code matrix}. */
  static String forRowsOf(StridedMatrix matrix, String kernel) {
    int chunks = Math.ceilDiv(vectors(matrix), Session.WARP);
    return kernel + "_" + Integer.highestOneBit(2 * chunks - 1);
  }

  void requireLive() {
    lifetime.requireLiveIn(memory.allocations);
  }

  /** Where the cut rows' partial sums go. */
  long slots(StridedMatrix out) {
    requireLive();
    return memory.scratch(slots * out.rowBytes());
  }

  void merge(float beta, StridedMatrix addend, boolean activate, StridedMatrix out) {
    session.launch(
        "merge_pieces",
        columnTiles(cutRows, out),
        merges,
        cutRows,
        slots(out),
        addend.address(),
        addend.addendStride() / CudaMemory.VECTOR,
        bits(beta),
        activate ? 1 : 0,
        out.address(),
        vectors(out));
  }
}
