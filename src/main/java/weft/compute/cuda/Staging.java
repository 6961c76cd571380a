package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import jcuda.Pointer;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.JCudaDriver;
import weft.compute.Shapes;
import weft.core.Block;
import weft.core.Workers;

/**
 * Copies rows between the host and the back end's memory. A large copy takes turns on two pinned
 * buffers, so that the workers fill or empty one while the other crosses.
 */
final class Staging {
  private static final int BUFFER_BYTES = 8 << 20;
  private static final int BYTES_PER_TASK = 1 << 19;

  private final Session session;
  private final PinnedMemory pinned;
  private final Workers workers;

  /** For what fits in one buffer: pinning takes longer than such a copy. */
  private final MemorySegment plain = Arena.ofAuto().allocate(BUFFER_BYTES);

  private final Pointer plainPointer = Pointer.to(plain.asByteBuffer());
  private final List<Buffer> buffers = new ArrayList<>();

  private record Buffer(Block block, CUevent crossed) {
    /** Waits until its last copy has crossed. */
    MemorySegment whenIdle() {
      check(JCudaDriver.cuEventSynchronize(crossed), "waiting for a copy");
      return PinnedMemory.segment(block.address(), BUFFER_BYTES);
    }
  }

  Staging(Session session, PinnedMemory pinned, Workers workers) {
    this.session = session;
    this.pinned = pinned;
    this.workers = workers;
  }

  /** Copies {@code rows} packed rows of {@code bytes} to rows {@code pitch} apart, zero-padded. */
  void upload(MemorySegment source, long bytes, long target, long pitch, long rows) {
    session.makeCurrent();
    long batch = rowsPerBatch(pitch);
    if (rows == 0) {
      return;
    }
    if (pinned.contains(target)) {
      session.synchronize();
      pad(source, bytes, PinnedMemory.segment(target, rows * pitch), pitch, rows);
    } else if (rows <= batch) {
      pad(source, bytes, plain, pitch, rows);
      check(
          JCudaDriver.cuMemcpyHtoD(Address.of(target), plainPointer, rows * pitch),
          "copying to the card");
    } else {
      for (long first = 0; first < rows; first += batch) {
        long count = Math.min(batch, rows - first);
        Buffer buffer = buffer(first / batch);
        pad(source.asSlice(first * bytes), bytes, buffer.whenIdle(), pitch, count);
        cross(buffer, buffer.block.address(), target + first * pitch, count * pitch);
      }
    }
  }

  void download(
      long source, long pitch, MemorySegment target, long targetPitch, long bytes, long rows) {
    session.makeCurrent();
    long batch = rowsPerBatch(pitch);
    if (rows == 0) {
      return;
    }
    if (pinned.contains(source)) {
      session.synchronize();
      copyRows(PinnedMemory.segment(source, rows * pitch), pitch, target, targetPitch, bytes, rows);
    } else if (rows <= batch) {
      check(
          JCudaDriver.cuMemcpyDtoH(plainPointer, Address.of(source), rows * pitch),
          "copying from the card");
      copyRows(plain, pitch, target, targetPitch, bytes, rows);
    } else {
      for (long first = -batch; first < rows; first += batch) {
        long next = first + batch;
        if (next < rows) {
          Buffer buffer = buffer(next / batch);
          cross(
              buffer,
              source + next * pitch,
              buffer.block.address(),
              Math.min(batch, rows - next) * pitch);
        }
        if (first >= 0) {
          copyRows(
              buffer(first / batch).whenIdle(),
              pitch,
              target.asSlice(first * targetPitch),
              targetPitch,
              bytes,
              Math.min(batch, rows - first));
        }
      }
    }
  }

  void clear(MemorySegment memory) {
    inParts(memory.byteSize(), 1, (first, count) -> memory.asSlice(first, count).fill((byte) 0));
  }

  void close() {
    for (Buffer buffer : buffers) {
      buffer.block.free().run();
      JCudaDriver.cuEventDestroy(buffer.crossed);
    }
    buffers.clear();
  }

  private Buffer buffer(long turn) {
    while (buffers.size() < 2) {
      CUevent crossed = new CUevent();
      check(
          JCudaDriver.cuEventCreate(crossed, CUevent_flags.CU_EVENT_DISABLE_TIMING),
          "making an event");
      buffers.add(new Buffer(pinned.allocate(BUFFER_BYTES), crossed));
    }
    return buffers.get((int) (turn % 2));
  }

  private void cross(Buffer buffer, long from, long to, long bytes) {
    check(
        JCudaDriver.cuMemcpyAsync(Address.of(to), Address.of(from), bytes, session.stream),
        "copying between the host and the card");
    check(JCudaDriver.cuEventRecord(buffer.crossed, session.stream), "marking a copy");
  }

  private void pad(MemorySegment source, long bytes, MemorySegment target, long pitch, long rows) {
    if (pitch != bytes) {
      clear(target.asSlice(0, rows * pitch));
    }
    copyRows(source, bytes, target, pitch, bytes, rows);
  }

  private void copyRows(
      MemorySegment from, long fromPitch, MemorySegment to, long toPitch, long bytes, long rows) {
    inParts(
        rows,
        bytes,
        (first, count) -> {
          if (fromPitch == bytes && toPitch == bytes) {
            MemorySegment.copy(from, first * bytes, to, first * bytes, count * bytes);
            return;
          }
          for (long row = first; row < first + count; row++) {
            MemorySegment.copy(from, row * fromPitch, to, row * toPitch, bytes);
          }
        });
  }

  @FunctionalInterface
  private interface Part {
    void run(long firstRow, long rows);
  }

  private void inParts(long rows, long rowBytes, Part part) {
    long each = Math.ceilDiv(BYTES_PER_TASK, rowBytes);
    workers.forEach(
        Math.toIntExact(Math.ceilDiv(rows, each)),
        (task, _) -> part.run(task * each, Math.min(each, rows - task * each)));
  }

  private static long rowsPerBatch(long pitch) {
    Shapes.require(pitch <= BUFFER_BYTES, "a row is too long to copy");
    return BUFFER_BYTES / pitch;
  }
}
