package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import java.util.function.IntConsumer;
import jcuda.driver.CUDA_MEMCPY2D;
import jcuda.driver.CUevent;
import jcuda.driver.CUevent_flags;
import jcuda.driver.CUmemorytype;
import jcuda.driver.CUstream;
import jcuda.driver.CUstream_flags;
import jcuda.driver.JCudaDriver;
import weft.compute.StridedMatrix;
import weft.core.OutOfMemory;

/**
 * Passes blocks through an area of the card. While the kernels work on one block, a second stream
 * stores the block before it and loads the one after, so odd and even blocks need a place each.
 */
final class Conveyor {
  static final long ALIGNMENT = 16;

  final long bytes;

  private final Session session;
  private final PinnedMemory pinned;
  private final long address;
  private final CUstream copies = new CUstream();
  private final CUevent mark = new CUevent();

  /** Hands out the area from its start. What it gives lasts for one operation. */
  final class Places {
    private long taken;

    /** Keeps whole vectors aligned. */
    long take(long size) {
      long start = address + taken;
      taken += Math.ceilDiv(size, ALIGNMENT) * ALIGNMENT;
      if (taken > bytes) {
        throw new OutOfMemory("the GPU", taken, bytes, "raise --gpu-memory or use --device cpu");
      }
      return start;
    }
  }

  Conveyor(Session session, PinnedMemory pinned, long address, long bytes) {
    this.session = session;
    this.pinned = pinned;
    this.address = address;
    this.bytes = bytes;
    check(
        JCudaDriver.cuStreamCreate(copies, CUstream_flags.CU_STREAM_NON_BLOCKING),
        "making a stream");
    check(
        JCudaDriver.cuEventCreate(mark, CUevent_flags.CU_EVENT_DISABLE_TIMING), "making an event");
  }

  Places places() {
    return new Places();
  }

  /**
   * Queues each block's three steps, after all earlier work and before all later work. Loads and
   * stores {@link #carry}; the work launches kernels as usual.
   */
  void run(int blocks, IntConsumer load, IntConsumer work, IntConsumer store) {
    session.makeCurrent();
    try {
      for (int turn = -1; turn <= blocks; turn++) {
        follow(copies, session.stream);
        follow(session.stream, copies);
        if (turn > 0) {
          store.accept(turn - 1);
        }
        if (turn + 1 < blocks) {
          load.accept(turn + 1);
        }
        if (turn >= 0 && turn < blocks) {
          work.accept(turn);
        }
      }
    } finally {
      follow(session.stream, copies);
    }
  }

  void carry(long from, long to, long size) {
    if (size > 0) {
      check(
          JCudaDriver.cuMemcpyAsync(Address.of(to), Address.of(from), size, copies),
          "copying a block");
    }
  }

  /** Either matrix may have gaps between its rows. */
  void carry(StridedMatrix from, StridedMatrix to) {
    int width = CudaMemory.stride(from.columns());
    boolean up = pinned.contains(from.address());
    if (from.rows() == 0 || (from.stride() == width && to.stride() == width)) {
      carry(from.address(), to.address(), from.bytes());
    } else if (up == pinned.contains(to.address())) {
      // Within the card, the driver may refuse a pitch that it did not choose.
      session.copyColumns(copies, from, 0, to, 0, width);
    } else {
      check(JCudaDriver.cuMemcpy2DAsync(pitched(from, to, width, up), copies), "copying a block");
    }
  }

  void close() {
    session.drain();
    JCudaDriver.cuStreamSynchronize(copies);
    JCudaDriver.cuEventDestroy(mark);
    JCudaDriver.cuStreamDestroy(copies);
  }

  /** A wait takes the event as it stands at the call, so one event serves them all. */
  private void follow(CUstream late, CUstream early) {
    check(JCudaDriver.cuEventRecord(mark, early), "ordering the copies");
    check(JCudaDriver.cuStreamWaitEvent(late, mark, 0), "ordering the copies");
  }

  private static CUDA_MEMCPY2D pitched(
      StridedMatrix from, StridedMatrix to, int width, boolean up) {
    CUDA_MEMCPY2D copy = new CUDA_MEMCPY2D();
    copy.srcMemoryType = up ? CUmemorytype.CU_MEMORYTYPE_HOST : CUmemorytype.CU_MEMORYTYPE_DEVICE;
    copy.dstMemoryType = up ? CUmemorytype.CU_MEMORYTYPE_DEVICE : CUmemorytype.CU_MEMORYTYPE_HOST;
    if (up) {
      copy.srcHost = Address.of(from.address());
      copy.dstDevice = Address.of(to.address());
    } else {
      copy.srcDevice = Address.of(from.address());
      copy.dstHost = Address.of(to.address());
    }
    copy.srcPitch = from.rowBytes();
    copy.dstPitch = to.rowBytes();
    copy.WidthInBytes = (long) width * Float.BYTES;
    copy.Height = from.rows();
    return copy;
  }
}
