package weft.api;

import weft.core.Workers;
import weft.method.Progress;

/** Passes one call's progress on, keeps its loss curves, and ends it once it is cancelled. */
record Watch(Listener listener, Workers workers, LossCurves losses) implements Progress {
  @Override
  public void stage(String name) {
    losses.start(name);
    listener.stage(name);
    workers.stopIfCancelled();
  }

  @Override
  public void round(String name) {
    listener.round(name);
    workers.stopIfCancelled();
  }

  @Override
  public void report(Report report) {
    listener.report(report);
    workers.stopIfCancelled();
  }

  @Override
  public void loss(int step, double value) {
    losses.add(step, value);
    listener.loss(step, value);
  }
}
