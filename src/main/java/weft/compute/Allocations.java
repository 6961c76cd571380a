package weft.compute;

import java.util.ArrayDeque;
import java.util.Deque;

/** What a back end has made, as a stack that scopes unwind. */
public final class Allocations {
  private final Deque<Allocation> stack = new ArrayDeque<>();

  /** One thing to free. Kernels use raw addresses, so they must ask first that it still lives. */
  public final class Allocation {
    private final Runnable release;
    private boolean live = true;

    private Allocation(Runnable release) {
      this.release = release;
    }

    public void requireLiveIn(Allocations owner) {
      Shapes.require(owner == Allocations.this, "an operand belongs to another back end");
      Shapes.require(live, "an operand was freed with its scope");
    }
  }

  public Allocation add(Runnable release) {
    Allocation allocation = new Allocation(release);
    stack.push(allocation);
    return allocation;
  }

  public Scope scope() {
    int depth = stack.size();
    return () -> releaseDownTo(depth);
  }

  public void releaseAll() {
    releaseDownTo(0);
  }

  /** Unwraps a matrix that was made here and has not been freed. */
  public StridedMatrix live(Matrix matrix) {
    StridedMatrix strided = (StridedMatrix) matrix;
    strided.allocation().requireLiveIn(this);
    return strided;
  }

  private void releaseDownTo(int depth) {
    while (stack.size() > depth) {
      Allocation allocation = stack.pop();
      allocation.live = false;
      allocation.release.run();
    }
  }
}
