package weft.cli;

import java.io.Console;
import java.io.PrintWriter;
import picocli.CommandLine.Option;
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

  DeviceChoice choice() {
    return DeviceChoice.parse(device);
  }

  /** Opens the device, and says which it is and why. */
  @SuppressWarnings("SystemConsoleNull") // Since Java 25 it is null again without a terminal.
  Machine open(PrintWriter err) {
    DeviceChoice choice = choice();
    Workers workers = new Workers(threads);
    Devices.Chosen chosen = Devices.open(choice, workers);
    err.println("device: " + chosen.backend().description() + ", " + chosen.reason());
    Console console = System.console();
    boolean terminal = console != null && console.isTerminal();
    return new Machine(chosen.backend(), workers, new ProgressLine(err, terminal));
  }
}
