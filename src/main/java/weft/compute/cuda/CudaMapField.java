package weft.compute.cuda;

import java.lang.foreign.MemorySegment;
import weft.compute.Allocations.Allocation;
import weft.compute.MapOps;
import weft.compute.MapOps.Forces;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;

/** The host side of {@code map_forces.cu}. */
final class CudaMapField implements MapOps.Field {
  private final Session session;
  private final CudaMemory memory;
  private final int count;
  private final long offsets;
  private final long others;
  private final long shares;
  private final long places;
  private final long pulls;
  private final long pushes;
  private final long weights;
  private final Allocation lifetime;

  CudaMapField(Session session, CudaMemory memory, Csr affinities) {
    MapOps.requireShapes(affinities);
    this.session = session;
    this.memory = memory;
    count = affinities.rows();
    offsets = memory.upload(affinities.offsets());
    others = memory.upload(affinities.indices());
    shares = memory.upload(affinities.values());
    long bytes = (long) count * Float.BYTES;
    places = memory.reserve(2 * bytes);
    pulls = memory.reserve(2 * bytes);
    pushes = memory.reserve(2 * bytes);
    weights = memory.reserve(bytes);
    lifetime = memory.allocations.add(() -> {});
  }

  @Override
  public void measure(float[] points, Forces out) {
    MapOps.requireShapes(count, points, out);
    lifetime.requireLiveIn(memory.allocations);
    memory.upload(MemorySegment.ofArray(points), Float.BYTES, places, Float.BYTES, points.length);
    session.launch("map_pulls", Grid.ofWarps(count), places, count, offsets, others, shares, pulls);
    session.launch("map_pushes", Grid.ofThreads(count), places, count, pushes, weights);
    memory.download(pulls, MemorySegment.ofArray(out.pulls()));
    memory.download(pushes, MemorySegment.ofArray(out.pushes()));
    memory.download(weights, MemorySegment.ofArray(out.weights()));
  }
}
