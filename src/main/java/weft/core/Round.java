package weft.core;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.jspecify.annotations.Nullable;

/**
 * One call's tasks. Each worker has its own stretch of them and then helps with the others'. From
 * round to round it so meets the same rows, which are still in its core's cache.
 */
final class Round {
  /** Keeps the stretches' counters on separate cache lines. */
  private static final int SPACING = 32;

  private final int count;
  private final int stretches;
  private final Workers.Task task;
  private final Workers owner;
  private final AtomicIntegerArray taken;
  private final AtomicInteger finished = new AtomicInteger();
  private volatile @Nullable Throwable failure;

  final Thread caller = Thread.currentThread();

  Round(int count, int stretches, Workers.Task task, Workers owner) {
    this.owner = owner;
    this.count = count;
    this.stretches = stretches;
    this.task = task;
    taken = new AtomicIntegerArray(SPACING * (stretches + 1));
  }

  /** Returns whether this worker finished the round. */
  boolean work(int worker) {
    int done = 0;
    for (int turn = 0; turn < stretches && !isDone(); turn++) {
      int stretch = (worker + turn) % stretches;
      int first = start(stretch);
      int length = start(stretch + 1) - first;
      int counter = SPACING * (stretch + 1);
      for (int next;
          taken.get(counter) < length && (next = taken.getAndIncrement(counter)) < length;
          done++) {
        run(first + next, worker);
      }
    }
    return done > 0 && finished.addAndGet(done) == count;
  }

  boolean isDone() {
    return finished.get() == count;
  }

  void rethrowFailure() {
    if (failure instanceof RuntimeException e) {
      throw e;
    }
    if (failure instanceof Error e) {
      throw e;
    }
  }

  private int start(int stretch) {
    return (int) ((long) count * stretch / stretches);
  }

  private void run(int number, int worker) {
    try {
      if (failure == null) {
        owner.stopIfCancelled();
        task.run(number, worker);
      }
    } catch (RuntimeException | Error e) {
      failure = e;
    }
  }
}
