package weft.method.skipgram;

import org.junit.jupiter.api.AutoClose;
import weft.compute.Backend;
import weft.compute.cpu.CpuBackend;
import weft.core.Workers;

class CpuSamplingTest extends SamplingContract {
  @AutoClose private static final Workers WORKERS = new Workers(2);

  @Override
  Backend open() {
    return new CpuBackend(WORKERS);
  }
}
