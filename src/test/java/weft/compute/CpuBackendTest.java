package weft.compute;

import java.util.function.Consumer;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import weft.compute.cpu.CpuBackend;
import weft.compute.device.ParityTable;
import weft.core.Workers;

@Tag("vector-widths")
class CpuBackendTest extends BackendContract {
  @AutoClose private static final Workers WORKERS = new Workers(2);

  @Override
  Backend open() {
    return new CpuBackend(WORKERS);
  }

  @Override
  void parityTable(Consumer<ParityTable.Row> rows) {
    ParityTable.onCpu(WORKERS, rows);
  }
}
