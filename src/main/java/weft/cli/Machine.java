package weft.cli;

import weft.compute.Backend;
import weft.core.Workers;

/** What a verb holds open while it works. */
record Machine(Backend backend, Workers workers, ProgressLine progress) implements AutoCloseable {
  @Override
  public void close() {
    progress.idle();
    backend.close();
    workers.close();
  }
}
