package weft.compute.device;

import java.util.List;
import java.util.function.Consumer;
import weft.compute.Backend;
import weft.compute.check.Case;
import weft.compute.check.Size;
import weft.compute.cpu.CpuBackend;
import weft.compute.cuda.Blas;
import weft.compute.cuda.CudaBackend;
import weft.compute.cuda.CudaBackend.Tuning;
import weft.compute.cuda.Driver.Card;
import weft.core.Seed;
import weft.core.Workers;

/** Checks every case at every thorough size, on each way that a device has of running it. */
public final class ParityTable {
  /** A case's largest errors over the sizes. */
  public record Row(String device, String operation, Case.Errors errors) {}

  private ParityTable() {}

  public static void onCpu(Workers workers, Consumer<Row> rows) {
    try (Backend backend = new CpuBackend(workers)) {
      check(backend, "cpu", List.of(Case.values()), "", rows);
    }
  }

  public static void onCard(Card card, Consumer<Row> rows) {
    onCard(card, Tuning.of(card), List.of(Case.values()), "", rows);
    onCard(card, Tuning.LARGE_TILES, Case.DENSE, " (large tiles)", rows);
    if (Blas.isInstalled()) {
      onCard(card, Tuning.CUBLAS, Case.DENSE, " (cuBLAS)", rows);
    }
  }

  private static void onCard(
      Card card, Tuning tuning, List<Case> cases, String way, Consumer<Row> rows) {
    try (Backend backend = new CudaBackend(card, tuning)) {
      check(backend, "cuda:" + card.index(), cases, way, rows);
    }
  }

  private static void check(
      Backend backend, String device, List<Case> cases, String way, Consumer<Row> rows) {
    for (Case operation : cases) {
      Case.Errors worst =
          Size.THOROUGH.stream()
              .map(size -> operation.check(backend, size, Seed.of(1)))
              .reduce(Case.Errors::worst)
              .orElseThrow();
      rows.accept(new Row(device, operation.label() + way, worst));
    }
  }
}
