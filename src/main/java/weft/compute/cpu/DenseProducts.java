package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.cpu.DenseTile.ROWS;
import static weft.compute.cpu.DenseTile.WIDTH_BYTES;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import java.lang.foreign.MemorySegment;
import weft.compute.StridedMatrix;
import weft.core.Workers;

/** Dense products of tall matrices, cut into {@link DenseTile}s that stay in cache. */
final class DenseProducts {
  static final int ROWS_PER_TASK = 8 * ROWS;
  static final int DEPTH_BLOCK = 256;

  /** Rows of both operands that aᵀ b keeps in the L1 cache while it sweeps the output. */
  private static final int SUMMED_BLOCK = 64;

  private static final int FEWEST_ROWS_PER_PART = 4 * SUMMED_BLOCK;
  private static final int MOST_PARTS = 64;
  private static final long MOST_PARTIAL_BYTES = 64 << 20;

  private final Workers workers;
  private final CpuMemory memory;
  private final Gather gather;

  DenseProducts(Workers workers, CpuMemory memory, Gather gather) {
    this.workers = workers;
    this.memory = memory;
    this.gather = gather;
  }

  /**
   * out = beta addend + Σ a_r b_r over {@code blocks} stacked blocks, through tanh if {@code
   * activate}.
   */
  void multiply(
      StridedMatrix a,
      StridedMatrix b,
      boolean transposeB,
      int blocks,
      float beta,
      StridedMatrix addend,
      boolean activate,
      StridedMatrix out) {
    int depth = a.columns();
    long rowBytes = out.rowBytes();
    long panelBytes = (long) blocks * depth * WIDTH_BYTES;
    long panels = pack(b, transposeB, rowBytes, panelBytes);
    long starts = beta == 0 ? memory.zeros.atLeast(rowBytes) : addend.address();
    long startDown = beta == 0 ? 0 : (long) addend.addendStride() * Float.BYTES;
    workers.forRanges(
        out.rows(),
        ROWS_PER_TASK,
        (from, to, _) -> {
          for (int block = 0; block < blocks; block++) {
            for (int term = 0; term < depth; term += DEPTH_BLOCK) {
              boolean first = block == 0 && term == 0;
              sweep(
                  a.row(block * out.rows() + from) + (long) term * Float.BYTES,
                  a.rowBytes(),
                  Float.BYTES,
                  panels + ((long) block * depth + term) * WIDTH_BYTES,
                  WIDTH_BYTES,
                  panelBytes,
                  Math.min(DEPTH_BLOCK, depth - term),
                  to - from,
                  first ? starts + from * startDown : out.row(from),
                  first ? startDown : rowBytes,
                  first ? beta : 1,
                  out.row(from),
                  rowBytes);
            }
          }
          if (activate) {
            ValueLoops.tanh(out.row(from), (to - from) * rowBytes);
          }
        });
  }

  /** out = aᵀ b. The rows are summed in parts whose number depends on the shapes alone. */
  void transposeMultiply(StridedMatrix a, StridedMatrix b, StridedMatrix out) {
    long rowBytes = out.rowBytes();
    int mostParts = Math.clamp(MOST_PARTIAL_BYTES / out.bytes(), 1, MOST_PARTS);
    int partRows = Math.max(FEWEST_ROWS_PER_PART, Math.ceilDiv(a.rows(), mostParts));
    int parts = Math.ceilDiv(a.rows(), partRows);
    long zeros = memory.zeros.atLeast(rowBytes);
    long partials = memory.partialSums.atLeast(parts * out.bytes());
    workers.forRanges(
        a.rows(),
        partRows,
        (from, to, _) -> {
          long sum = partials + from / partRows * out.bytes();
          for (int row = from; row < to; row += SUMMED_BLOCK) {
            sweep(
                a.row(row),
                Float.BYTES,
                a.rowBytes(),
                b.row(row),
                rowBytes,
                WIDTH_BYTES,
                Math.min(SUMMED_BLOCK, to - row),
                out.rows(),
                row == from ? zeros : sum,
                row == from ? 0 : rowBytes,
                1,
                sum,
                rowBytes);
          }
        });
    gather.forRanges(
        out.rows(),
        (from, to, own) -> {
          own.clear(parts);
          for (int part = 0; part < parts; part++) {
            own.right[part] = part * out.rows();
            own.weights[part] = 1;
          }
          for (int row = from; row < to; row++) {
            RowLoops.weightedSum(
                partials + row * rowBytes,
                rowBytes,
                own.right,
                own.weights,
                0,
                parts,
                zeros,
                0,
                out.row(row));
          }
        });
  }

  /** Copies {@code count} floats of a row to places {@code down} bytes apart. */
  static void toColumn(long row, int count, long column, long down) {
    for (long i = 0; i < count; i++) {
      MEMORY.set(
          JAVA_FLOAT_UNALIGNED,
          column + i * down,
          MEMORY.get(JAVA_FLOAT_UNALIGNED, row + i * Float.BYTES));
    }
  }

  /** Covers {@code rows} output rows with tiles. {@code bAcross} leads to b's next two vectors. */
  static void sweep(
      long a,
      long aDown,
      long aStep,
      long b,
      long bStep,
      long bAcross,
      int depth,
      int rows,
      long start,
      long startDown,
      float scale,
      long out,
      long rowBytes) {
    for (long column = 0; column < rowBytes; column += WIDTH_BYTES, b += bAcross) {
      long right = Math.min(VECTOR_BYTES, rowBytes - column - VECTOR_BYTES);
      for (int row = 0; row < rows; row += ROWS) {
        DenseTile.multiply(
            a + row * aDown,
            aDown,
            aStep,
            b,
            bStep,
            depth,
            rows - row,
            right,
            start + row * startDown + column,
            startDown,
            scale,
            out + row * rowBytes + column,
            rowBytes);
      }
    }
  }

  /** Lays b out as panels one tile wide, so that a tile reads its panel front to back. */
  long pack(StridedMatrix b, boolean transpose, long rowBytes, long panelBytes) {
    int count = (int) Math.ceilDiv(rowBytes, WIDTH_BYTES);
    long zeros = memory.zeros.atLeast(b.rowBytes());
    long panels = memory.packedOperand.atLeast(count * panelBytes);
    workers.forEach(
        count,
        (panel, _) -> {
          long column = panel * WIDTH_BYTES;
          long place = panels + panel * panelBytes;
          if (transpose) {
            packTransposed(b, (int) (column / Float.BYTES), zeros, place);
            return;
          }
          long bytes = Math.min(WIDTH_BYTES, rowBytes - column);
          for (int row = 0; row < b.rows(); row++) {
            MemorySegment.copy(
                MEMORY, b.row(row) + column, MEMORY, place + row * WIDTH_BYTES, bytes);
          }
        });
    return panels;
  }

  private static void packTransposed(StridedMatrix b, int firstRow, long zeros, long panel) {
    for (int lane = 0; lane < WIDTH_BYTES / Float.BYTES; lane++) {
      long row = firstRow + lane < b.rows() ? b.row(firstRow + lane) : zeros;
      toColumn(row, b.columns(), panel + (long) lane * Float.BYTES, WIDTH_BYTES);
    }
  }
}
