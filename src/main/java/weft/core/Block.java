package weft.core;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.atomic.AtomicLong;

/** Zeroed off-heap memory that starts on a cache line. */
public record Block(long address, Runnable free) {
  private static final int CACHE_LINE = 64;

  /**
   * An arena clears its memory on one thread. From this size on, calloc repays the time that it
   * takes to link: its pages are cleared by the system, as the workers first touch them.
   */
  private static final long LAZY_BYTES = 32 << 20;

  private static final long COLLECT_BYTES = 256 << 20;

  private static final AtomicLong UNCOLLECTED = new AtomicLong();

  private static final class Libc {
    static final MethodHandle CALLOC =
        link("calloc", FunctionDescriptor.of(JAVA_LONG, JAVA_LONG, JAVA_LONG));
    static final MethodHandle FREE = link("free", FunctionDescriptor.ofVoid(JAVA_LONG));

    private static MethodHandle link(String name, FunctionDescriptor signature) {
      Linker linker = Linker.nativeLinker();
      return linker.downcallHandle(linker.defaultLookup().findOrThrow(name), signature);
    }
  }

  @SuppressWarnings("MustBeClosedChecker") // The block's owner closes the arena.
  public static Block of(long bytes) {
    if (bytes < LAZY_BYTES) {
      Arena arena = Arena.ofShared();
      return new Block(arena.allocate(bytes, CACHE_LINE).address(), arena::close);
    }
    if (bytes >= COLLECT_BYTES) {
      // The collector does not see this memory, and would keep gigabytes of dead arrays beside it.
      System.gc();
    }
    long start = call(Libc.CALLOC, 1L, bytes + CACHE_LINE) instanceof Long address ? address : 0;
    if (start == 0) {
      throw new OutOfMemory("the host", bytes, HostMemory.free(), "lower --dim");
    }
    return new Block((start + CACHE_LINE) & -CACHE_LINE, () -> call(Libc.FREE, start));
  }

  /**
   * Memory that the collector frees. A large piece stays out of the JVM's allowance for direct
   * memory, which is only as large as the heap, so the collector is called here instead.
   */
  static MemorySegment collected(long bytes) {
    if (bytes < LAZY_BYTES) {
      return Arena.ofAuto().allocate(bytes, Float.BYTES);
    }
    if (bytes < COLLECT_BYTES && UNCOLLECTED.addAndGet(bytes) >= 4 * COLLECT_BYTES) {
      UNCOLLECTED.set(0);
      System.gc();
    }
    Block block = of(bytes);
    return MemorySegment.ofAddress(block.address)
        .reinterpret(bytes, Arena.ofAuto(), _ -> block.free.run());
  }

  /** Calls a C function, which throws nothing. */
  public static Object call(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new LinkageError("a C library cannot be called", e);
    }
  }
}
