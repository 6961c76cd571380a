package weft.method;

import weft.compute.Backend;
import weft.core.Seed;
import weft.core.Workers;

/**
 * What a fit runs on: a device, host threads to prepare its data, a seed and a listener.
 *
 * @param checkpoints what an interrupted run of this same fit has done
 * @param warm what an earlier model knows of these nodes and words
 */
public record Job(
    Backend backend,
    Workers workers,
    Seed seed,
    Progress progress,
    Checkpoints checkpoints,
    WarmStart warm) {
  public Job(Backend backend, Workers workers, Seed seed, Progress progress) {
    this(backend, workers, seed, progress, Checkpoints.none(), WarmStart.NONE);
  }

  public Job with(Checkpoints others, WarmStart start) {
    return new Job(backend, workers, seed, progress, others, start);
  }
}
