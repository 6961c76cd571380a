package weft.cli;

import java.io.PrintWriter;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Option;
import weft.api.Listener;
import weft.api.Weft;
import weft.compute.device.DeviceChoice;
import weft.compute.device.Devices;
import weft.core.Workers;

/** The options that say where a job runs. */
class DeviceOptions {
  @Option(names = "--device", paramLabel = "NAME", description = "auto, cpu, cuda or cuda:N.")
  String device = "auto";

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "CPU threads. Results do not depend on them.")
  int threads = Runtime.getRuntime().availableProcessors();

  /** Opens the device, and says which it is and why. */
  Weft open(PrintWriter err) {
    return Weft.open(device, threads, new ProgressLine(err));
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
    return names.stream().<Supplier<Weft>>map(name -> () -> Weft.open(name, each, notes)).toList();
  }

  /** For timing operations one by one, which the API does not offer. */
  Machine openBackend(PrintWriter err) {
    Workers workers = new Workers(threads);
    Devices.Chosen chosen = Devices.open(DeviceChoice.parse(device), workers);
    err.println("device: " + chosen.backend().description() + ", " + chosen.reason());
    return new Machine(chosen.backend(), workers, new ProgressLine(err));
  }
}
