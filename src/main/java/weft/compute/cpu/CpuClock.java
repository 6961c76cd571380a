package weft.compute.cpu;

import weft.compute.TrainingOps.Clock;

final class CpuClock implements Clock {
  int steps;

  @Override
  public void tick() {
    steps++;
  }
}
