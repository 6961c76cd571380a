package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import jcuda.driver.JCudaDriver;
import weft.compute.Allocations;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.core.Block;
import weft.core.Workers;

/** Device memory, and the copies between it and the host. */
final class CudaMemory {
  /** Floats in the kernels' unit of access. */
  static final int VECTOR = 4;

  final Allocations allocations = new Allocations();
  final CardSpace space;

  private final Session session;
  private final Staging staging;

  private final List<Runnable> permanent = new ArrayList<>();
  private long scratch;
  private long scratchBytes;

  CudaMemory(Session session, Workers workers) {
    this.session = session;
    space = new CardSpace(session, allocations);
    staging = new Staging(session, space.pinned, workers);
  }

  /** A matrix's stride as the kernels count it. */
  static int vectors(StridedMatrix matrix) {
    return matrix.stride() / VECTOR;
  }

  /** The floats from one row to the next. */
  static int stride(int columns) {
    return Math.ceilDiv(columns, VECTOR) * VECTOR;
  }

  static long allVectors(StridedMatrix matrix) {
    return (long) matrix.rows() * vectors(matrix);
  }

  StridedMatrix matrix(int rows, int columns) {
    Shapes.require(rows >= 0 && columns >= 1, "a matrix needs a column");
    int stride = stride(columns);
    long bytes = (long) rows * stride * Float.BYTES;
    Block block = space.allocate(bytes);
    long address = block.address();
    Allocations.Allocation allocation = allocations.add(block.free());
    if (space.isOnHost(address)) {
      staging.clear(PinnedMemory.segment(address, bytes));
    } else if (bytes > 0) {
      check(
          JCudaDriver.cuMemsetD8Async(Address.of(address), (byte) 0, bytes, session.stream),
          "clearing memory");
    }
    return new StridedMatrix(allocation, address, rows, columns, stride);
  }

  /** Uninitialised memory that lasts as long as the current scope. */
  long reserve(long bytes) {
    Block block = space.allocate(bytes);
    allocations.add(block.free());
    return block.address();
  }

  /** The same, in host memory. */
  long reservePinned(long bytes) {
    Block block = space.pinned.allocate(bytes);
    allocations.add(block.free());
    return block.address();
  }

  long upload(int[] values) {
    return upload(MemorySegment.ofArray(values));
  }

  long upload(float[] values) {
    return upload(MemorySegment.ofArray(values));
  }

  void upload(int[] values, long target) {
    upload(MemorySegment.ofArray(values), Integer.BYTES, target, Integer.BYTES, values.length);
  }

  float[] downloadFloats(long address, int count) {
    float[] values = new float[count];
    download(address, MemorySegment.ofArray(values));
    return values;
  }

  void download(long source, MemorySegment target) {
    download(source, 1, target, 1, 1, target.byteSize());
  }

  /** Uninitialised memory that outlives every scope. */
  long permanent(long bytes) {
    Block block = space.onCard(bytes);
    permanent.add(block.free());
    return block.address();
  }

  /**
   * Memory whose contents last for one operation. An outgrown buffer is not freed, because a
   * captured step may still point into it.
   */
  long scratch(long bytes) {
    if (bytes > scratchBytes) {
      long larger = Math.max(bytes, 2 * scratchBytes);
      if (space.isStreaming()) {
        return scratchForScope(larger);
      }
      scratch = permanent(larger);
      scratchBytes = larger;
    }
    return scratch;
  }

  /** Copies {@code rows} packed rows of {@code bytes} to rows {@code pitch} apart, zero-padded. */
  void upload(MemorySegment source, long bytes, long target, long pitch, long rows) {
    staging.upload(source, bytes, target, pitch, rows);
  }

  void download(
      long source, long pitch, MemorySegment target, long targetPitch, long bytes, long rows) {
    staging.download(source, pitch, target, targetPitch, bytes, rows);
  }

  void copy(long source, long target, long bytes) {
    session.makeCurrent();
    if (bytes > 0 && (space.isOnHost(source) || space.isOnHost(target))) {
      check(
          JCudaDriver.cuMemcpyAsync(Address.of(target), Address.of(source), bytes, session.stream),
          "copying a table in host memory");
    } else if (bytes > 0) {
      check(
          JCudaDriver.cuMemcpyDtoDAsync(
              Address.of(target), Address.of(source), bytes, session.stream),
          "copying on the card");
    }
  }

  void close() {
    allocations.releaseAll();
    permanent.forEach(Runnable::run);
    permanent.clear();
    staging.close();
  }

  long upload(MemorySegment values) {
    long address = reserve(values.byteSize());
    upload(values, 1, address, 1, values.byteSize());
    return address;
  }

  /** While streaming, scratch space may lie in host memory, which must not slow later calls. */
  private long scratchForScope(long bytes) {
    long old = scratch;
    long oldBytes = scratchBytes;
    scratch = reserve(bytes);
    scratchBytes = bytes;
    allocations.add(
        () -> {
          scratch = old;
          scratchBytes = oldBytes;
        });
    return scratch;
  }
}
