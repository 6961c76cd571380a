package weft.compute;

import java.util.Objects;
import weft.compute.Allocations.Allocation;

/**
 * A matrix as both back ends lay it out: row-major, each row padded to whole vectors. The padding
 * is zero and every operation leaves it so, which spares the kernels their loop tails.
 *
 * @param stride floats from one row to the next
 */
public record StridedMatrix(Allocation allocation, long address, int rows, int columns, int stride)
    implements Matrix {
  public long rowBytes() {
    return (long) stride * Float.BYTES;
  }

  public long bytes() {
    return rows * rowBytes();
  }

  public long row(int row) {
    return address + row * rowBytes();
  }

  public long at(int row, int column) {
    return row(row) + (long) column * Float.BYTES;
  }

  /** The stride at which to read this as an addend: a single row serves every output row. */
  public int addendStride() {
    return rows == 1 ? 0 : stride;
  }

  /** The same layout at another address, which lives at least as long. */
  public StridedMatrix movedTo(long other) {
    return new StridedMatrix(allocation, other, rows, columns, stride);
  }

  @Override
  public StridedMatrix slice(int firstRow, int count) {
    Objects.checkFromIndexSize(firstRow, count, rows);
    return new StridedMatrix(allocation, row(firstRow), count, columns, stride);
  }
}
