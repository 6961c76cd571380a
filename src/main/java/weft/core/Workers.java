package weft.core;

import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on a fixed number of threads, the caller's among them. Results stay the same
 * at any thread count as long as a task's output depends on its number alone. One thread at a time
 * may call it, and a task may not.
 */
public final class Workers implements AutoCloseable {
  private static final int MOST_THREADS = 1024;
  private static final int SPINS_BEFORE_PARKING = 2000;

  /** One task. No two running tasks share a {@code worker}, so it can index scratch space. */
  @FunctionalInterface
  public interface Task {
    void run(int task, int worker);
  }

  /** A task over the items from {@code from} up to {@code to}. */
  @FunctionalInterface
  public interface RangeTask {
    void run(int from, int to, int worker);
  }

  private final int threads;
  private final ForkJoinPool helpers;

  public Workers(int threads) {
    WeftException.requireRange("--threads", threads, 1, MOST_THREADS);
    this.threads = threads;
    this.helpers = new ForkJoinPool(Math.max(1, threads - 1));
  }

  public static Workers onAllCores() {
    return new Workers(Runtime.getRuntime().availableProcessors());
  }

  public int threads() {
    return threads;
  }

  /** Runs tasks 0 to {@code count - 1}, and rethrows a failure once none is running. */
  public void forEach(int count, Task task) {
    Round round = new Round(count, task);
    for (int helper = 1; helper < Math.min(threads, count); helper++) {
      int worker = helper;
      helpers.execute(() -> round.work(worker));
    }
    round.work(0);
    round.await();
  }

  /** Covers {@code items} items with ranges of {@code grain}, the last one shorter. */
  public void forRanges(int items, int grain, RangeTask task) {
    forEach(
        Math.ceilDiv(items, grain),
        (range, worker) -> {
          int from = range * grain;
          task.run(from, from + Math.min(grain, items - from), worker);
        });
  }

  /** Runs {@code task} for each item, handing out {@code grain} of them at a time. */
  public void forItems(int items, int grain, Task task) {
    forRanges(
        items,
        grain,
        (from, to, worker) -> {
          for (int item = from; item < to; item++) {
            task.run(item, worker);
          }
        });
  }

  @Override
  public void close() {
    helpers.shutdown();
  }

  private static final class Round {
    private final int count;
    private final Task task;
    private final Thread caller = Thread.currentThread();
    private final AtomicInteger started = new AtomicInteger();
    private final AtomicInteger finished = new AtomicInteger();
    private volatile @Nullable Throwable failure;

    Round(int count, Task task) {
      this.count = count;
      this.task = task;
    }

    void work(int worker) {
      int done = 0;
      for (int next; (next = started.getAndIncrement()) < count; done++) {
        try {
          if (failure == null) {
            task.run(next, worker);
          }
        } catch (RuntimeException | Error e) {
          failure = e;
        }
      }
      if (done > 0 && finished.addAndGet(done) == count && worker != 0) {
        LockSupport.unpark(caller);
      }
    }

    void await() {
      for (long spins = 0; finished.get() < count; spins++) {
        if (spins < SPINS_BEFORE_PARKING) {
          Thread.onSpinWait();
        } else {
          LockSupport.park(this);
        }
      }
      if (failure instanceof RuntimeException e) {
        throw e;
      }
      if (failure instanceof Error e) {
        throw e;
      }
    }
  }
}
