package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.Sparse;
import weft.compute.StridedMatrix;
import weft.core.Csr;

/** A sparse matrix on the card, and its products. */
final class CudaSparse implements Sparse {
  private final Session session;
  private final CudaMemory memory;
  private final int rows;
  private final int columns;
  final int entryCount;
  final long indices;
  final long values;
  final DevicePieces pieces;

  CudaSparse(Session session, CudaMemory memory, Csr entries) {
    Shapes.sparse(entries);
    this.session = session;
    this.memory = memory;
    rows = entries.rows();
    columns = entries.columns();
    entryCount = entries.entries();
    indices = memory.upload(entries.indices());
    values = memory.upload(entries.values());
    pieces = new DevicePieces(session, memory, entries);
  }

  @Override
  public int rows() {
    return rows;
  }

  @Override
  public int columns() {
    return columns;
  }

  void multiply(Matrix table, float beta, Matrix start, boolean activate, Matrix result) {
    Shapes.sparseProduct(this, table, start, result);
    StridedMatrix x = memory.allocations.live(table);
    StridedMatrix addend = memory.allocations.live(start);
    StridedMatrix out = memory.allocations.live(result);
    session.launch(
        activate ? "mean_pool" : "sparse_product",
        DevicePieces.columnTiles(pieces.count, out),
        pieces.address,
        pieces.count,
        indices,
        values,
        x.address(),
        addend.address(),
        addend.addendStride() / CudaMemory.VECTOR,
        bits(beta),
        pieces.slots(out),
        out.address(),
        vectors(out));
    pieces.merge(beta, addend, activate, out);
  }
}
