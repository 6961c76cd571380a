package weft.compute.cpu;

import static weft.compute.cpu.Lanes.ROW_ALIGNMENT;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Locale;
import weft.compute.Allocations;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.core.WeftException;

/** Off-heap matrices, and the buffers that operations borrow. */
@SuppressWarnings("MustBeClosedChecker") // Scopes and close() end the arenas.
final class CpuMemory {
  private static final int CACHE_LINE = 64;
  private static final long LARGE_BYTES = 256 << 20;

  final Allocations allocations = new Allocations();

  /** Never written: a sum that starts from nothing starts from here. */
  final Buffer zeros = new Buffer();

  final Buffer partialSums = new Buffer();
  final Buffer packedOperand = new Buffer();

  /** Grows on demand, which moves it; its contents last for one operation. */
  static final class Buffer {
    private Arena arena = Arena.ofShared();
    private MemorySegment segment = MemorySegment.NULL;

    long atLeast(long bytes) {
      if (segment.byteSize() < bytes) {
        Arena larger = Arena.ofShared();
        segment = allocate(larger, bytes);
        arena.close();
        arena = larger;
      }
      return segment.address();
    }
  }

  StridedMatrix matrix(int rows, int columns) {
    Shapes.require(rows >= 0 && columns >= 1, "a matrix needs a column");
    int stride = Math.ceilDiv(columns, ROW_ALIGNMENT) * ROW_ALIGNMENT;
    long bytes = (long) rows * stride * Float.BYTES;
    if (bytes >= LARGE_BYTES) {
      // The collector does not see off-heap memory, and would keep gigabytes of dead arrays beside
      // it.
      System.gc();
    }
    Arena arena = Arena.ofShared();
    long address = allocate(arena, bytes).address();
    return new StridedMatrix(allocations.add(arena::close), address, rows, columns, stride);
  }

  void close() {
    allocations.releaseAll();
    zeros.arena.close();
    partialSums.arena.close();
    packedOperand.arena.close();
  }

  private static MemorySegment allocate(Arena arena, long bytes) {
    try {
      return arena.allocate(bytes, CACHE_LINE);
    } catch (OutOfMemoryError e) {
      throw new WeftException(
          String.format(Locale.ROOT, "out of memory: %,d more bytes are needed", bytes), e);
    }
  }
}
