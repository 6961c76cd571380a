package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;
import weft.compute.Allocations;
import weft.compute.Capacity;
import weft.compute.Usage;
import weft.core.Block;
import weft.core.OutOfMemory;

/** Decides where an allocation goes: on the card or, while streaming, perhaps in host memory. */
final class CardSpace implements Capacity.Card {
  /** Of the free memory, the conveyor's share, and the share that is left to the driver. */
  private static final double CONVEYED = 0.6;

  private static final double SPARED = 0.05;

  /** While streaming, a longer allocation than this share of the conveyor's goes to the host. */
  private static final double LARGEST_KEPT = 0.125;

  final PinnedMemory pinned;

  private final Session session;
  private final Allocations allocations;
  private final Usage usage = new Usage();
  private long limit = Long.MAX_VALUE;
  private long streamingLimit;
  private @Nullable Conveyor conveyor;

  CardSpace(Session session, Allocations allocations) {
    this.session = session;
    this.allocations = allocations;
    pinned = new PinnedMemory(session);
  }

  @Override
  public int rowAlignment() {
    return CudaMemory.VECTOR;
  }

  @Override
  public Usage usage() {
    return usage;
  }

  @Override
  public long free() {
    session.makeCurrent();
    long[] free = new long[1];
    check(JCudaDriver.cuMemGetInfo(free, new long[1]), "measuring the free memory");
    return Math.clamp(limit - usage.bytes(), 0, free[0]);
  }

  @Override
  public void limitTo(long bytes) {
    limit = bytes;
  }

  @Override
  public void stream() {
    if (conveyor != null) {
      return;
    }
    long free = free();
    streamingLimit = usage.bytes() + (long) ((1 - SPARED) * free);
    long bytes = (long) (CONVEYED * free);
    Block area = onCard(bytes);
    allocations.add(area.free());
    Conveyor opened = new Conveyor(session, pinned, area.address(), bytes);
    conveyor = opened;
    allocations.add(
        () -> {
          conveyor = null;
          opened.close();
        });
  }

  boolean isStreaming() {
    return conveyor != null;
  }

  Conveyor conveyor() {
    if (conveyor == null) {
      throw new IllegalStateException("the card is not streaming");
    }
    return conveyor;
  }

  boolean isOnHost(long address) {
    return conveyor != null && pinned.contains(address);
  }

  Block allocate(long bytes) {
    if (conveyor == null) {
      return onCard(bytes);
    }
    boolean fits =
        bytes <= LARGEST_KEPT * conveyor.bytes && usage.bytes() + bytes <= streamingLimit;
    Block block = fits ? tryOnCard(bytes) : null;
    return block == null ? pinned.allocate(bytes) : block;
  }

  Block onCard(long bytes) {
    Block block = tryOnCard(bytes);
    if (block == null) {
      throw new OutOfMemory(
          "the GPU",
          bytes,
          free(),
          limit == Long.MAX_VALUE
              ? "lower --dim or use --device cpu"
              : "raise --gpu-memory, lower --dim or use --device cpu");
    }
    return block;
  }

  private @Nullable Block tryOnCard(long bytes) {
    if (bytes > limit - usage.bytes()) {
      return null;
    }
    session.makeCurrent();
    Address address = new Address();
    int result = JCudaDriver.cuMemAlloc(address, Math.max(bytes, 1));
    if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      return null;
    }
    check(result, "allocating memory");
    Runnable free =
        () -> {
          session.drain();
          JCudaDriver.cuMemFree(address);
        };
    return new Block(address.value(), usage.count(bytes, free));
  }
}
