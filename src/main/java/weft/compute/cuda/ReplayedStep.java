package weft.compute.cuda;

import static weft.compute.cuda.Driver.check;

import jcuda.driver.CUgraph;
import jcuda.driver.CUgraphExec;
import jcuda.driver.CUstreamCaptureMode;
import jcuda.driver.JCudaDriver;
import org.jspecify.annotations.Nullable;
import weft.compute.Allocations;

/**
 * A step as a CUDA graph. Its first run is an ordinary one, which loads and allocates what it
 * needs; neither is allowed during the capture that follows.
 */
final class ReplayedStep implements Runnable {
  private final Session session;
  private final Runnable step;
  private final Allocations allocations;
  private final Allocations.Allocation lifetime;
  private boolean hasRun;
  private @Nullable CUgraphExec graph;

  ReplayedStep(Session session, Allocations allocations, Runnable step) {
    this.session = session;
    this.allocations = allocations;
    this.step = step;
    lifetime = allocations.add(this::destroy);
  }

  @Override
  public void run() {
    lifetime.requireLiveIn(allocations);
    if (!hasRun) {
      step.run();
      hasRun = true;
      return;
    }
    session.makeCurrent();
    if (graph == null) {
      graph = capture();
    }
    check(JCudaDriver.cuGraphLaunch(graph, session.stream), "replaying a step");
  }

  private CUgraphExec capture() {
    int mode = CUstreamCaptureMode.CU_STREAM_CAPTURE_MODE_THREAD_LOCAL;
    check(JCudaDriver.cuStreamBeginCapture(session.stream, mode), "capturing a step");
    CUgraph captured = new CUgraph();
    int ended;
    try {
      step.run();
    } finally {
      ended = JCudaDriver.cuStreamEndCapture(session.stream, captured);
    }
    check(ended, "capturing a step");
    CUgraphExec executable = new CUgraphExec();
    int result = JCudaDriver.cuGraphInstantiate(executable, captured, 0);
    JCudaDriver.cuGraphDestroy(captured);
    check(result, "preparing a captured step");
    return executable;
  }

  private void destroy() {
    if (graph != null) {
      session.drain();
      JCudaDriver.cuGraphExecDestroy(graph);
    }
  }
}
