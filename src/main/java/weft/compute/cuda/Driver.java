package weft.compute.cuda;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import jcuda.driver.CUdevice;
import jcuda.driver.CUdevice_attribute;
import jcuda.driver.CUresult;
import jcuda.driver.JCudaDriver;
import weft.core.WeftException;

/** Finds the NVIDIA driver and its cards, and turns its error codes into causes. */
public final class Driver {
  private static final String NO_KERNELS =
      "this build has no GPU kernels; for the GPU path, install the CUDA toolkit (nvcc) and build again";
  private static final String TEMPORARY_FOLDER = "java.io.tmpdir";

  /** A card as the driver describes it. {@code capability} is 90 for compute capability 9.0. */
  public record Card(int index, String name, int capability, long memoryBytes, int processors) {
    public String description() {
      return "cuda:" + index + " (" + name + ")";
    }
  }

  private Driver() {}

  /** The cards, at least one; otherwise throws with the cause. */
  public static List<Card> cards() {
    boolean hasKernels = Driver.class.getResource(Session.KERNELS) != null;
    if (!isInstalled("libcuda.so.1")) {
      throw new WeftException(
          "no NVIDIA driver is installed (libcuda.so.1 does not load)"
              + (hasKernels ? "" : ", and " + NO_KERNELS));
    }
    WeftException.require(hasKernels, NO_KERNELS);
    loadBinding(JCudaDriver.class);
    check(JCudaDriver.cuInit(0), "starting the driver");
    int[] count = new int[1];
    check(JCudaDriver.cuDeviceGetCount(count), "counting the cards");
    check(count[0] > 0 ? CUresult.CUDA_SUCCESS : CUresult.CUDA_ERROR_NO_DEVICE, "finding a card");
    List<Card> cards = new ArrayList<>();
    for (int index = 0; index < count[0]; index++) {
      cards.add(describe(index));
    }
    return cards;
  }

  /** The newest CUDA that the driver runs, such as {@code 13.0}. Call {@link #cards} first. */
  public static String version() {
    int[] version = new int[1];
    JCudaDriver.cuDriverGetVersion(version);
    return version[0] / 1000 + "." + version[0] % 1000 / 10;
  }

  /** Whether the system's loader finds a library, which is far quicker to learn than by JCuda. */
  static boolean isInstalled(String library) {
    try {
      SymbolLookup _ = SymbolLookup.libraryLookup(library, Arena.global());
      return true;
    } catch (IllegalArgumentException _) {
      return false;
    }
  }

  /**
   * Initialises a JCuda class. JCuda unpacks its native half under a fixed name in the temporary
   * folder and trusts whatever file is there already, so it gets a private folder for the moment.
   */
  static synchronized void loadBinding(Class<?> binding) {
    String shared = System.getProperty(TEMPORARY_FOLDER);
    try {
      Path own = Files.createTempDirectory("weft");
      System.setProperty(TEMPORARY_FOLDER, own.toString());
      try {
        Class.forName(binding.getName());
      } finally {
        System.setProperty(TEMPORARY_FOLDER, shared);
        try (Stream<Path> files = Files.list(own)) {
          for (Path file : files.toList()) {
            Files.delete(file);
          }
        }
        Files.delete(own);
      }
    } catch (IOException | ClassNotFoundException | LinkageError e) {
      throw new WeftException(
          "JCuda does not load: it needs Linux on x86-64, and to run a library from " + shared, e);
    }
  }

  static CUdevice device(int index) {
    CUdevice device = new CUdevice();
    check(JCudaDriver.cuDeviceGet(device, index), "finding the card");
    return device;
  }

  static void check(int result, String doing) {
    if (result != CUresult.CUDA_SUCCESS) {
      throw new WeftException(
          cause(result) + " (" + CUresult.stringFor(result) + " on " + doing + ")");
    }
  }

  private static String cause(int result) {
    return switch (result) {
      case CUresult.CUDA_ERROR_NO_DEVICE -> "the NVIDIA driver sees no GPU";
      case CUresult.CUDA_ERROR_OUT_OF_MEMORY -> "the GPU is out of memory";
      case CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH ->
          "the NVIDIA driver and its kernel module differ in version; reboot after a driver update";
      case CUresult.CUDA_ERROR_UNSUPPORTED_PTX_VERSION,
          CUresult.CUDA_ERROR_INVALID_IMAGE,
          CUresult.CUDA_ERROR_INVALID_PTX,
          CUresult.CUDA_ERROR_NO_BINARY_FOR_GPU ->
          "the NVIDIA driver (CUDA "
              + version()
              + ") is too old for these kernels; update it, or rebuild with an nvcc no newer than it";
      default -> "the GPU failed";
    };
  }

  private static Card describe(int index) {
    CUdevice device = device(index);
    byte[] name = new byte[256];
    long[] memory = new long[1];
    check(JCudaDriver.cuDeviceGetName(name, name.length, device), "naming the card");
    check(JCudaDriver.cuDeviceTotalMem(memory, device), "measuring the card");
    int major = attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR);
    int minor = attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    int processors = attribute(device, CUdevice_attribute.CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT);
    String text = MemorySegment.ofArray(name).getString(0);
    return new Card(index, text, 10 * major + minor, memory[0], processors);
  }

  private static int attribute(CUdevice device, int attribute) {
    int[] value = new int[1];
    check(JCudaDriver.cuDeviceGetAttribute(value, attribute, device), "describing the card");
    return value[0];
  }
}
