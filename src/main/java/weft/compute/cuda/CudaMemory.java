package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import jcuda.Pointer;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import weft.compute.Allocations;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.core.WeftException;

/** Device memory, and the copies between it and the host. */
final class CudaMemory {
  /** Floats in the kernels' unit of access. */
  static final int VECTOR = 4;

  private static final int STAGING_BYTES = 8 << 20;

  final Allocations allocations = new Allocations();

  private final Session session;
  private final MemorySegment staging = Arena.ofAuto().allocate(STAGING_BYTES);
  private final Pointer stagingPointer = Pointer.to(staging.asByteBuffer());

  private final List<Long> permanent = new ArrayList<>();
  private long scratch;
  private long scratchBytes;

  CudaMemory(Session session) {
    this.session = session;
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
    long address = allocate(bytes);
    Allocations.Allocation allocation = allocations.add(() -> free(address));
    if (bytes > 0) {
      check(
          JCudaDriver.cuMemsetD8Async(Address.of(address), (byte) 0, bytes, session.stream),
          "clearing memory");
    }
    return new StridedMatrix(allocation, address, rows, columns, stride);
  }

  /** Uninitialised memory that lasts as long as the current scope. */
  long reserve(long bytes) {
    long address = allocate(bytes);
    allocations.add(() -> free(address));
    return address;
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
    permanent.add(allocate(bytes));
    return permanent.getLast();
  }

  /**
   * Memory whose contents last for one operation. An outgrown buffer is not freed, because a
   * captured step may still point into it.
   */
  long scratch(long bytes) {
    if (bytes > scratchBytes) {
      long larger = Math.max(bytes, 2 * scratchBytes);
      scratch = permanent(larger);
      scratchBytes = larger;
    }
    return scratch;
  }

  /** Copies {@code rows} packed rows of {@code bytes} to rows {@code pitch} apart, zero-padded. */
  void upload(MemorySegment source, long bytes, long target, long pitch, long rows) {
    session.makeCurrent();
    long batch = rowsPerBatch(pitch);
    for (long first = 0; first < rows; first += batch) {
      long count = Math.min(batch, rows - first);
      if (pitch != bytes) {
        staging.asSlice(0, count * pitch).fill((byte) 0);
      }
      copyRows(source.asSlice(first * bytes), bytes, staging, pitch, bytes, count);
      check(
          JCudaDriver.cuMemcpyHtoD(
              Address.of(target + first * pitch), stagingPointer, count * pitch),
          "copying to the card");
    }
  }

  void download(
      long source, long pitch, MemorySegment target, long targetPitch, long bytes, long rows) {
    session.makeCurrent();
    long batch = rowsPerBatch(pitch);
    for (long first = 0; first < rows; first += batch) {
      long count = Math.min(batch, rows - first);
      check(
          JCudaDriver.cuMemcpyDtoH(
              stagingPointer, Address.of(source + first * pitch), count * pitch),
          "copying from the card");
      copyRows(staging, pitch, target.asSlice(first * targetPitch), targetPitch, bytes, count);
    }
  }

  void copy(long source, long target, long bytes) {
    session.makeCurrent();
    if (bytes > 0) {
      check(
          JCudaDriver.cuMemcpyDtoDAsync(
              Address.of(target), Address.of(source), bytes, session.stream),
          "copying on the card");
    }
  }

  void close() {
    allocations.releaseAll();
    permanent.forEach(this::free);
    permanent.clear();
  }

  long upload(MemorySegment values) {
    long address = reserve(values.byteSize());
    upload(values, 1, address, 1, values.byteSize());
    return address;
  }

  private static long rowsPerBatch(long pitch) {
    Shapes.require(pitch <= STAGING_BYTES, "a row is too long to copy");
    return STAGING_BYTES / pitch;
  }

  private static void copyRows(
      MemorySegment from, long fromPitch, MemorySegment to, long toPitch, long bytes, long rows) {
    if (fromPitch == bytes && toPitch == bytes) {
      MemorySegment.copy(from, 0, to, 0, rows * bytes);
      return;
    }
    for (long row = 0; row < rows; row++) {
      MemorySegment.copy(from, row * fromPitch, to, row * toPitch, bytes);
    }
  }

  private long allocate(long bytes) {
    session.makeCurrent();
    Address address = new Address();
    int result = JCudaDriver.cuMemAlloc(address, Math.max(bytes, 1));
    if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      long[] free = new long[1];
      long[] total = new long[1];
      JCudaDriver.cuMemGetInfo(free, total);
      throw new WeftException(
          String.format(
              Locale.ROOT,
              "the GPU is out of memory: %,d more bytes are needed and %,d of %,d are free; lower --dim or use --device cpu",
              bytes,
              free[0],
              total[0]));
    }
    check(result, "allocating memory");
    return address.value();
  }

  private void free(long address) {
    session.drain();
    JCudaDriver.cuMemFree(Address.of(address));
  }
}
