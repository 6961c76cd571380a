package weft.compute.cuda;

import weft.compute.Allocations.Allocation;
import weft.compute.TrainingOps.Clock;

final class CudaClock implements Clock {
  private final Session session;
  private final CudaMemory memory;
  private final long address;
  private final Allocation lifetime;

  CudaClock(Session session, CudaMemory memory) {
    this.session = session;
    this.memory = memory;
    address = memory.upload(new int[1]);
    lifetime = memory.allocations.add(() -> {});
  }

  long address() {
    lifetime.requireLiveIn(memory.allocations);
    return address;
  }

  @Override
  public void tick() {
    session.launch("tick", Session.Grid.ofThreads(1), address());
  }
}
