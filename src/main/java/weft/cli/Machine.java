package weft.cli;

import weft.compute.Backend;
import weft.core.Seed;
import weft.core.Workers;
import weft.method.Job;

/** What a verb holds open while it works. */
record Machine(Backend backend, Workers workers, ProgressLine progress) implements AutoCloseable {
  Job job(long seed) {
    return new Job(backend, workers, Seed.of(seed), progress);
  }

  @Override
  public void close() {
    progress.idle();
    backend.close();
    workers.close();
  }
}
