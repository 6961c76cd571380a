package weft.cli;

import java.io.PrintWriter;
import picocli.CommandLine.Option;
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

  /** For timing operations one by one, which the API does not offer. */
  Machine openBackend(PrintWriter err) {
    Workers workers = new Workers(threads);
    Devices.Chosen chosen = Devices.open(DeviceChoice.parse(device), workers);
    err.println("device: " + chosen.backend().description() + ", " + chosen.reason());
    return new Machine(chosen.backend(), workers, new ProgressLine(err));
  }
}
