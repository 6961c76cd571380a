package weft.compute.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import jcuda.driver.CUresult;
import weft.core.Block;
import weft.core.HostMemory;
import weft.core.OutOfMemory;

/**
 * Page-locked host memory. Copies from it run beside kernels, and under unified addressing kernels
 * reach it at the host's own addresses.
 */
final class PinnedMemory {
  /** {@code CU_MEMHOSTALLOC_DEVICEMAP}. */
  private static final int MAPPED = 2;

  private final Session session;
  private final NavigableMap<Long, Long> endsByStart = new TreeMap<>();

  /** Called directly, since JCuda's binding stops at 2 GiB. */
  private static final class Libcuda {
    static final MethodHandle ALLOCATE = link("cuMemHostAlloc", ADDRESS, JAVA_LONG, JAVA_INT);
    static final MethodHandle FREE = link("cuMemFreeHost", JAVA_LONG);

    private static MethodHandle link(String name, MemoryLayout... parameters) {
      SymbolLookup driver = SymbolLookup.libraryLookup("libcuda.so.1", Arena.global());
      return Linker.nativeLinker()
          .downcallHandle(driver.findOrThrow(name), FunctionDescriptor.of(JAVA_INT, parameters));
    }
  }

  PinnedMemory(Session session) {
    this.session = session;
  }

  static MemorySegment segment(long address, long bytes) {
    return MemorySegment.ofAddress(address).reinterpret(bytes);
  }

  /** Its contents start undefined. */
  Block allocate(long wanted) {
    long bytes = Math.max(wanted, 1);
    session.makeCurrent();
    MemorySegment slot = Arena.ofAuto().allocate(JAVA_LONG);
    int result = (int) Block.call(Libcuda.ALLOCATE, slot, bytes, MAPPED);
    if (result == CUresult.CUDA_ERROR_OUT_OF_MEMORY) {
      throw new OutOfMemory(
          "the host",
          bytes,
          HostMemory.free(),
          "lower --dim, or use --device cpu, which pins none");
    }
    Driver.check(result, "pinning host memory");
    long address = slot.get(JAVA_LONG, 0);
    endsByStart.put(address, address + bytes);
    return new Block(address, () -> free(address));
  }

  boolean contains(long address) {
    Map.Entry<Long, Long> range = endsByStart.floorEntry(address);
    return range != null && address < range.getValue();
  }

  private void free(long address) {
    session.drain();
    endsByStart.remove(address);
    Object _ = Block.call(Libcuda.FREE, address);
  }
}
