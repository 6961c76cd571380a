package weft.compute.cpu;

import static weft.compute.cpu.Lanes.ROW_ALIGNMENT;

import weft.compute.Allocations;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.Usage;
import weft.core.Block;

/** Off-heap matrices, and the buffers that operations borrow. */
final class CpuMemory {
  final Allocations allocations = new Allocations();
  final Usage usage = new Usage();

  /** Never written: a sum that starts from nothing starts from here. */
  final Buffer zeros = new Buffer();

  final Buffer partialSums = new Buffer();
  final Buffer packedOperand = new Buffer();

  /** Grows on demand, which moves it; its contents last for one operation. */
  static final class Buffer {
    private static final Block NONE = new Block(0, () -> {});

    private Block block = NONE;
    private long size;

    long atLeast(long bytes) {
      if (size < bytes) {
        release();
        block = Block.of(bytes);
        size = bytes;
      }
      return block.address();
    }

    private void release() {
      block.free().run();
      block = NONE;
      size = 0;
    }
  }

  StridedMatrix matrix(int rows, int columns) {
    Shapes.require(rows >= 0 && columns >= 1, "a matrix needs a column");
    int stride = Math.ceilDiv(columns, ROW_ALIGNMENT) * ROW_ALIGNMENT;
    long bytes = (long) rows * stride * Float.BYTES;
    Block block = Block.of(bytes);
    Runnable free = usage.count(bytes, block.free());
    return new StridedMatrix(allocations.add(free), block.address(), rows, columns, stride);
  }

  void close() {
    allocations.releaseAll();
    zeros.release();
    partialSums.release();
    packedOperand.release();
  }
}
