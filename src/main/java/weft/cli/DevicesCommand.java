package weft.cli;

import java.util.List;
import java.util.Locale;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.compute.Backend;
import weft.compute.check.Case;
import weft.compute.cpu.CpuBackend;
import weft.compute.cuda.Blas;
import weft.compute.cuda.Driver;
import weft.compute.cuda.Driver.Card;
import weft.compute.device.DeviceChoice;
import weft.compute.device.Devices;
import weft.compute.device.ParityTable;
import weft.core.WeftException;
import weft.core.Workers;

@Command(
    name = "devices",
    description = "Lists the CPU and the cards, and says whether each works.")
final class DevicesCommand extends Verb {
  private static final String WORKS = "works";

  @Option(
      names = "--check",
      description = "Compare every kernel with double-precision loops and finite differences.")
  boolean check;

  @Option(
      names = "--device",
      paramLabel = "NAME",
      description = "auto for all of them, or cpu, cuda or cuda:N.")
  String device = "auto";

  private int failures;

  @Override
  public void run() {
    DeviceChoice choice = DeviceChoice.parse(device);
    boolean withCpu = choice.kind() != DeviceChoice.Kind.CUDA;
    try (Workers workers = Workers.onAllCores()) {
      if (withCpu) {
        try (Backend cpu = new CpuBackend(workers)) {
          print("%s: %d threads", cpu.description(), workers.threads());
        }
      }
      List<Card> cards = choice.kind() == DeviceChoice.Kind.CPU ? List.of() : listCards(choice);
      if (check) {
        print("%n%-8s %-36s %-8s %-8s", "device", "operation", "parity", "gradient");
        if (withCpu) {
          ParityTable.onCpu(workers, this::show);
        }
        cards.forEach(card -> ParityTable.onCard(card, this::show));
        WeftException.require(
            failures == 0, "%d checks have errors above %.0e", failures, Case.TOLERANCE);
      }
    }
  }

  private List<Card> listCards(DeviceChoice choice) {
    List<Card> cards;
    try {
      cards = Devices.cards(choice);
    } catch (WeftException e) {
      if (choice.kind() == DeviceChoice.Kind.CUDA) {
        throw e;
      }
      print("%s", "cuda: none, because " + e.getMessage());
      return List.of();
    }
    boolean anyWorks = false;
    for (Card card : cards) {
      String state = Devices.fault(card).map(cause -> "unusable because " + cause).orElse(WORKS);
      anyWorks |= state.equals(WORKS);
      print(
          "%s: compute capability %.1f, %.1f GiB, %s",
          card.description(), card.capability() / 10.0, card.memoryBytes() / 0x1p30, state);
    }
    print(
        "The driver runs CUDA %s. cuBLAS 12 is %s.",
        Driver.version(), Blas.isInstalled() ? "installed" : "not installed, and not needed");
    WeftException.require(
        check || anyWorks || choice.kind() != DeviceChoice.Kind.CUDA, "no card works");
    return cards;
  }

  private void show(ParityTable.Row row) {
    Case.Errors errors = row.errors();
    failures += errors.passed() ? 0 : 1;
    String gradient =
        errors.gradient().isEmpty()
            ? "-"
            : String.format(Locale.ROOT, "%.1e", errors.gradient().getAsDouble());
    print(
        "%-8s %-36s %-8.1e %-8s %s",
        row.device(),
        row.operation(),
        errors.parity(),
        gradient,
        errors.passed() ? "ok" : "FAILED");
  }
}
