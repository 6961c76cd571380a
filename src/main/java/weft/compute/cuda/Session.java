package weft.compute.cuda;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static weft.compute.cuda.Driver.check;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import jcuda.Pointer;
import jcuda.driver.CUcontext;
import jcuda.driver.CUdevice;
import jcuda.driver.CUfunction;
import jcuda.driver.CUmodule;
import jcuda.driver.CUstream;
import jcuda.driver.JCudaDriver;
import weft.compute.StridedMatrix;
import weft.core.WeftException;

/** A card's context with Weft's kernels loaded, and the stream that they run on. */
final class Session {
  /** {@code kBlock} and {@code kWarp} of {@code warp.cuh}. */
  private static final int BLOCK = 256;

  static final int WARP = 32;

  static final String KERNELS = "kernels.fatbin";

  private static final int OLDEST_CAPABILITY = 75;
  private static final int MOST_ARGUMENTS = 24;

  final CUstream stream = new CUstream();

  private final CUdevice device;
  private final CUcontext context = new CUcontext();
  private final CUmodule module = new CUmodule();
  private final Map<String, CUfunction> kernels = new HashMap<>();

  // One table of argument slots serves every launch: fresh JCuda pointers cost 20 times as much.
  private final MemorySegment slots = Arena.ofAuto().allocate(JAVA_LONG, MOST_ARGUMENTS);
  private final Pointer slotTable;

  /** Blocks along x, y and z. */
  record Grid(long x, int y, int z) {
    static Grid ofThreads(long threads) {
      return new Grid(Math.ceilDiv(threads, BLOCK), 1, 1);
    }

    static Grid ofWarps(long warps) {
      return ofThreads(warps * WARP);
    }
  }

  Session(Driver.Card card) {
    WeftException.require(
        card.capability() >= OLDEST_CAPABILITY,
        "%s is too old: Weft needs compute capability 7.5 or newer",
        card.name());
    byte[] image = kernelImage();
    MemorySegment table = Arena.ofAuto().allocate(ADDRESS, MOST_ARGUMENTS);
    for (int i = 0; i < MOST_ARGUMENTS; i++) {
      table.setAtIndex(ADDRESS, i, slots.asSlice((long) i * Long.BYTES));
    }
    slotTable = Pointer.to(table.asByteBuffer());
    device = Driver.device(card.index());
    check(JCudaDriver.cuDevicePrimaryCtxRetain(context, device), "opening the card");
    try {
      makeCurrent();
      check(JCudaDriver.cuModuleLoadData(module, image), "loading the kernels");
      // A blocking stream, so that the synchronous copies take their turn with it.
      check(JCudaDriver.cuStreamCreate(stream, 0), "making a stream");
    } catch (WeftException e) {
      JCudaDriver.cuDevicePrimaryCtxRelease(device);
      throw e;
    }
  }

  /** A float as a kernel argument. */
  static long bits(float value) {
    return Float.floatToRawIntBits(value);
  }

  /** The current context belongs to a thread, and any thread may call next. */
  void makeCurrent() {
    check(JCudaDriver.cuCtxSetCurrent(context), "selecting the card");
  }

  /** A 32-bit parameter reads the low half of its argument. An empty grid does nothing. */
  void launch(String kernel, Grid grid, long... arguments) {
    launch(stream, kernel, grid, arguments);
  }

  void launch(CUstream on, String kernel, Grid grid, long... arguments) {
    if (grid.x == 0 || grid.z == 0) {
      return;
    }
    makeCurrent();
    MemorySegment.copy(arguments, 0, slots, JAVA_LONG, 0, arguments.length);
    CUfunction function = kernels.computeIfAbsent(kernel, this::find);
    check(
        JCudaDriver.cuLaunchKernel(
            function, Math.toIntExact(grid.x), grid.y, grid.z, BLOCK, 1, 1, 0, on, slotTable, null),
        kernel);
  }

  void copyColumns(
      CUstream on, StridedMatrix from, int firstFrom, StridedMatrix to, int firstTo, int count) {
    long values = (long) to.rows() * count;
    launch(
        on,
        "copy_columns",
        Grid.ofThreads(values),
        from.at(0, firstFrom),
        from.stride(),
        to.at(0, firstTo),
        to.stride(),
        count,
        values);
  }

  void synchronize() {
    makeCurrent();
    check(JCudaDriver.cuStreamSynchronize(stream), "waiting for the kernels");
  }

  /** Waits before a clean-up. It ignores errors, which would hide the fault that caused them. */
  void drain() {
    JCudaDriver.cuCtxSetCurrent(context);
    JCudaDriver.cuStreamSynchronize(stream);
  }

  void close() {
    drain();
    JCudaDriver.cuStreamDestroy(stream);
    JCudaDriver.cuModuleUnload(module);
    JCudaDriver.cuDevicePrimaryCtxRelease(device);
  }

  private CUfunction find(String kernel) {
    CUfunction function = new CUfunction();
    check(JCudaDriver.cuModuleGetFunction(function, module, kernel), kernel);
    return function;
  }

  private static byte[] kernelImage() {
    try (InputStream image = Session.class.getResourceAsStream(KERNELS)) {
      return image.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
