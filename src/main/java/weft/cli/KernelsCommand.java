package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.compute.Backend;
import weft.compute.TrainingOps;
import weft.compute.check.Case;
import weft.compute.check.Size;
import weft.compute.device.DeviceChoice;
import weft.compute.device.Devices;
import weft.core.Seed;
import weft.core.WeftException;
import weft.core.Workers;

@Command(
    name = "kernels",
    description = "Times each operation; the training steps forward and backward together.")
final class KernelsCommand extends Verb {
  private static final int MOST_ROWS = 10_000_000;

  @Option(names = "--rows", paramLabel = "N", description = "Nodes or texts.")
  int rows = 100_000;

  @Option(names = "--dim", paramLabel = "N", description = "Columns.")
  int dim = 128;

  @Mixin RunOptions run;

  @Override
  public void run() {
    WeftException.requireRange("--rows", rows, 2, MOST_ROWS);
    WeftException.requireRange("--dim", dim, 1, TrainingOps.MOST_COLUMNS);
    try (Workers workers = new Workers(run.threads);
        Backend backend = open(workers)) {
      print("operation\tms\tGFLOP/s\tGB/s");
      for (Case operation : Case.values()) {
        Case.Timing timing = operation.time(backend, new Size(rows, dim), Seed.of(run.seed));
        double nanos = timing.seconds() * 1e9;
        print(
            "%s\t%.4f\t%.1f\t%.1f",
            operation.label(), nanos / 1e6, timing.flops() / nanos, timing.bytes() / nanos);
      }
    }
  }

  /** The API does not offer operations one by one. */
  private Backend open(Workers workers) {
    Devices.Chosen chosen = Devices.open(DeviceChoice.parse(run.device), workers);
    err().println("device: " + chosen.backend().description() + ", " + chosen.reason());
    return chosen.backend();
  }
}
