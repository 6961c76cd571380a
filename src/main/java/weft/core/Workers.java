package weft.core;

import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs numbered tasks on a fixed number of threads, the caller's among them. Results stay the same
 * at any thread count as long as a task's output depends on its number alone. One thread at a time
 * may call it, and a task may not.
 */
public final class Workers implements AutoCloseable {
  private static final int MOST_THREADS = 1024;

  /** Rounds follow each other closely, and waking a parked thread takes about this long. */
  private static final long SPIN_NANOS = 100_000;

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

  private final Thread[] helpers;
  private final AtomicLong rounds = new AtomicLong();
  private volatile @Nullable Round current;
  private volatile boolean closed;
  private volatile boolean cancelled;

  public Workers(int threads) {
    WeftException.requireRange("--threads", threads, 1, MOST_THREADS);
    helpers = new Thread[threads - 1];
    for (int i = 0; i < helpers.length; i++) {
      int worker = i + 1;
      helpers[i] = Thread.ofPlatform().daemon().name("weft-" + worker).start(() -> help(worker));
    }
  }

  public static Workers onAllCores() {
    return new Workers(Runtime.getRuntime().availableProcessors());
  }

  public int threads() {
    return helpers.length + 1;
  }

  /** Runs tasks 0 to {@code count - 1}, and rethrows a failure once none is running. */
  public void forEach(int count, Task task) {
    int hands = Math.min(threads(), count);
    Round round = new Round(count, hands, task, this);
    if (hands > 1) {
      current = round;
      rounds.incrementAndGet();
      for (int helper = 0; helper < hands - 1; helper++) {
        LockSupport.unpark(helpers[helper]);
      }
    }
    boolean _ = round.work(0);
    await(round::isDone);
    // A finished round must not keep its task's data alive.
    current = null;
    round.rethrowFailure();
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

  /** From now on, every task fails instead of starting. Any thread may call it. */
  public void cancel() {
    cancelled = true;
  }

  /** For long work outside a task. */
  public void stopIfCancelled() {
    if (cancelled) {
      throw new CancellationException("cancelled");
    }
  }

  @Override
  public void close() {
    closed = true;
    for (Thread helper : helpers) {
      LockSupport.unpark(helper);
    }
  }

  private void help(int worker) {
    for (long seen = 0; !closed; ) {
      long last = seen;
      await(() -> closed || rounds.get() != last);
      seen = rounds.get();
      join(current, worker);
    }
  }

  private static void join(@Nullable Round round, int worker) {
    if (round != null && round.work(worker)) {
      LockSupport.unpark(round.caller);
    }
  }

  private static void await(BooleanSupplier condition) {
    long start = System.nanoTime();
    while (!condition.getAsBoolean()) {
      if (System.nanoTime() - start < SPIN_NANOS) {
        Thread.onSpinWait();
      } else {
        LockSupport.park();
      }
    }
  }
}
