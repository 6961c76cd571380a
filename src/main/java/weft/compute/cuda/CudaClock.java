package weft.compute.cuda;

import weft.compute.TrainingOps.Clock;

record CudaClock(Session session, long address) implements Clock {
  @Override
  public void tick() {
    session.launch("tick", Session.Grid.ofThreads(1), address);
  }
}
