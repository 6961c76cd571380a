package weft.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import weft.api.Listener;
import weft.api.Weft;
import weft.core.Bytes;

/** The options that say where a job runs. */
class DeviceOptions {
  @Option(names = "--device", paramLabel = "NAME", description = "auto, cpu, cuda or cuda:N.")
  String device = "auto";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "CPU threads. Results do not depend on them.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--gpu-memory",
      paramLabel = "SIZE",
      description = "The most to hold on a GPU, such as 8G; all that is free otherwise.")
  @Nullable String gpuMemory;

  @Option(
      names = "--no-memory-check",
      description = "Train even if the estimated memory is not free.")
  boolean noMemoryCheck;

  /** Opens the device, and says which it is and why. */
  Weft open(PrintWriter err) {
    return open(device, threads, new ProgressLine(err));
  }

  /** A way to open each device that may be used. They share the threads. */
  List<Supplier<Weft>> openers(PrintWriter err) {
    List<String> names = Weft.devices(device);
    int each = threads < 1 ? threads : Math.max(1, threads / names.size());
    Listener notes =
        new Listener() {
          @Override
          public void note(String line) {
            err.println(line);
          }
        };
    return names.stream().<Supplier<Weft>>map(name -> () -> open(name, each, notes)).toList();
  }

  private Weft open(String name, int count, Listener listener) {
    long limit = gpuMemory == null ? Long.MAX_VALUE : Bytes.parse("--gpu-memory", gpuMemory);
    Weft weft = Weft.open(name, count, listener).limitGpuMemory(limit);
    return noMemoryCheck ? weft.skipMemoryCheck() : weft;
  }
}
