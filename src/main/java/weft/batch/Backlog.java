package weft.batch;

import java.nio.file.Files;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import weft.api.Dataset;
import weft.api.Training;
import weft.api.Weft;
import weft.batch.Outcome.Status;
import weft.batch.Plan.Run;
import weft.core.WeftException;
import weft.evaluate.Task;

/**
 * Hands out the work that a plan has left. A dataset is loaded when the one before has no more to
 * give, and is let go with its last piece of work.
 */
final class Backlog {
  /**
   * A run that is yet to be made.
   *
   * @param key what it would take to change its result
   * @param task null unless its step is an evaluation
   */
  record Item(Run run, String key, @Nullable Task task) {}

  /** Runs that need one training between them. */
  record Work(Dataset data, Training training, List<Item> items) {}

  private final Iterator<Plan.Source> sources;
  private final @Nullable Journal journal;
  private final BiConsumer<Run, Outcome> settled;
  private final Deque<Work> ready = new ArrayDeque<>();

  /** Tells {@code settled} of each run that needs no work. */
  Backlog(Plan plan, @Nullable Journal journal, BiConsumer<Run, Outcome> settled) {
    this.sources = plan.sources().iterator();
    this.journal = journal;
    this.settled = settled;
  }

  /** Null once all is handed out. */
  synchronized @Nullable Work next(Weft weft) {
    while (ready.isEmpty() && sources.hasNext()) {
      Plan.Source source = sources.next();
      try {
        prepare(source, weft.load(source.input()));
      } catch (CancellationException e) {
        throw e;
      } catch (RuntimeException | OutOfMemoryError e) {
        ready.clear();
        source.runs().forEach(run -> settled.accept(run, Outcome.without(Status.FAILED, e)));
      }
    }
    return ready.poll();
  }

  private void prepare(Plan.Source source, Dataset data) {
    IdentityHashMap<Training, Work> onWholeDataset = new IdentityHashMap<>();
    for (Run run : source.runs()) {
      Item item = item(run, data);
      if (item == null) {
        continue;
      }
      Work work = item.task() instanceof Task.HeldOut ? null : onWholeDataset.get(run.training());
      if (work == null) {
        work = new Work(data, run.training(), new ArrayList<>());
        ready.add(work);
      }
      if (!(item.task() instanceof Task.HeldOut)) {
        onWholeDataset.put(run.training(), work);
      }
      work.items().add(item);
    }
  }

  /** Null if the run is done, or does not apply to the dataset. */
  private @Nullable Item item(Run run, Dataset data) {
    String key = key(run, data);
    Outcome earlier = journal == null ? null : journal.find(key);
    if (earlier != null
        && (!(run.step() instanceof Step.Product product)
            || Files.exists(product.path().apply(run)))) {
      settled.accept(run, earlier);
      return null;
    }
    try {
      if (!(run.step() instanceof Step.Evaluation evaluation)) {
        run.training().check(data);
        return new Item(run, key, null);
      }
      Task task = evaluation.task().apply(data);
      run.training().check(data, task);
      return new Item(run, key, task);
    } catch (WeftException e) {
      settled.accept(run, Outcome.without(Status.SKIPPED, e));
      return null;
    }
  }

  private static String key(Run run, Dataset data) {
    Step step = run.step();
    String inputs =
        switch (step) {
          case Step.Evaluation evaluation -> evaluation.inputs();
          case Step.Product product -> String.valueOf(product.path().apply(run).getFileName());
          case Step.Timing _ -> "";
        };
    return String.join(
        " | ",
        Weft.version(),
        data.fingerprint(),
        run.training().toString(),
        step.name(),
        step.options(),
        inputs);
  }
}
