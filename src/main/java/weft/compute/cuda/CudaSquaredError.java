package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;

import weft.compute.Matrix;
import weft.compute.RegressionOps;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;

/** The host side of {@code squared_error.cu}. */
final class CudaSquaredError implements RegressionOps.SquaredError {
  private final Session session;
  private final CudaMemory memory;
  private final int rows;
  private final int columns;
  private final long indices;
  private final long values;
  private final DevicePieces pieces;
  private final long pieceSquares;

  CudaSquaredError(Session session, CudaMemory memory, Csr targets) {
    Shapes.sparse(targets);
    this.session = session;
    this.memory = memory;
    rows = targets.rows();
    columns = targets.columns();
    indices = memory.upload(targets.indices());
    values = memory.upload(targets.values());
    pieces = new DevicePieces(session, memory, targets);
    pieceSquares = memory.upload(new float[pieces.count]);
  }

  @Override
  public void addGradient(Matrix left, Matrix right, Matrix gradient) {
    RegressionOps.requireShapes(rows, columns, left, right, gradient);
    StridedMatrix out = memory.allocations.live(gradient);
    session.launch(
        DevicePieces.forRowsOf(out, "squared_error"),
        Grid.ofWarps(pieces.count),
        pieces.address,
        pieces.count,
        indices,
        values,
        memory.allocations.live(left).address(),
        memory.allocations.live(right).address(),
        pieceSquares,
        pieces.slots(out),
        out.address(),
        vectors(out));
    pieces.merge(1, out, false, out);
  }

  @Override
  public double loss() {
    pieces.requireLive();
    return RegressionOps.totalLoss(memory.downloadFloats(pieceSquares, pieces.count));
  }
}
