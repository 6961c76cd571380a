package weft.testing;

import weft.compute.Backend;
import weft.compute.cpu.CpuBackend;
import weft.core.Seed;
import weft.core.Workers;
import weft.method.Job;
import weft.method.Progress;

/** A CPU back end with its own threads. */
public final class Cpu implements AutoCloseable {
  public final Workers workers;
  public final Backend ops;

  public Cpu(int threads) {
    workers = new Workers(threads);
    ops = new CpuBackend(workers);
  }

  public Job job(long seed) {
    return new Job(ops, workers, Seed.of(seed), Progress.SILENT);
  }

  @Override
  public void close() {
    ops.close();
    workers.close();
  }
}
