package weft.batch;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import weft.api.Dataset;
import weft.api.Model;
import weft.api.Weft;
import weft.batch.Backlog.Item;
import weft.batch.Backlog.Work;
import weft.batch.Outcome.Status;
import weft.batch.Plan.Run;
import weft.evaluate.Task;
import weft.io.Sheet;

/** Works through a plan, with a thread for each device. A run that fails stops no other. */
public final class Batch {
  private final Plan plan;
  private final @Nullable Journal journal;
  private final Consumer<String> log;
  private final Map<Run, Outcome> outcomes = Collections.synchronizedMap(new IdentityHashMap<>());
  private final Backlog backlog;

  /** With a journal, runs that it has are not made again. */
  public Batch(Plan plan, @Nullable Journal journal, Consumer<String> log) {
    this.plan = plan;
    this.journal = journal;
    this.log = log;
    this.backlog = new Backlog(plan, journal, outcomes::put);
  }

  /** Each of {@code devices} opens one. A device that will not open leaves the work to the rest. */
  public void run(List<Supplier<Weft>> devices) {
    List<CompletableFuture<Void>> workers =
        devices.stream()
            .map(
                device ->
                    CompletableFuture.runAsync(
                        () -> work(device), task -> Thread.ofPlatform().start(task)))
            .toList();
    List<Throwable> failures = new ArrayList<>();
    for (CompletableFuture<Void> worker : workers) {
      try {
        worker.join();
      } catch (CompletionException e) {
        failures.add(Objects.requireNonNull(e.getCause()));
      }
    }
    for (Throwable failure : failures) {
      if (outcomes.size() == plan.size()) {
        log.accept("a device dropped out: " + failure.getMessage());
      } else if (failure instanceof RuntimeException e) {
        throw e;
      } else {
        throw new IllegalStateException(failure);
      }
    }
  }

  /** Those so far, in the plan's order. */
  public Results results() {
    return new Results(
        plan.sources().stream()
            .flatMap(source -> source.runs().stream())
            .filter(outcomes::containsKey)
            .map(run -> new Results.Row(run, Objects.requireNonNull(outcomes.get(run))))
            .toList());
  }

  private void work(Supplier<Weft> device) {
    // A fault can leave a card's context unusable, so each failure gets a fresh one.
    for (boolean failed = true; failed; ) {
      failed = false;
      try (Weft weft = device.get()) {
        for (Work work; !failed && (work = backlog.next(weft)) != null; ) {
          failed = !succeeds(work, weft);
        }
      }
    }
  }

  private boolean succeeds(Work work, Weft weft) {
    long start = System.nanoTime();
    Model model;
    try {
      boolean trainsItself = work.items().getFirst().task() instanceof Task.HeldOut;
      model = trainsItself ? null : weft.train(work.data(), work.training());
    } catch (RuntimeException | OutOfMemoryError e) {
      work.items().forEach(item -> finish(item, Outcome.without(Status.FAILED, e)));
      return false;
    }
    long training = System.nanoTime() - start;
    boolean allDone = true;
    for (Item item : work.items()) {
      Outcome outcome = attempt(item, weft, work.data(), model, System.nanoTime() - training);
      allDone &= outcome.status() == Status.DONE;
      finish(item, outcome);
    }
    return allDone;
  }

  private static Outcome attempt(
      Item item, Weft weft, Dataset data, @Nullable Model model, long start) {
    Run run = item.run();
    Map<String, Double> scores = Map.of();
    String message = "";
    try {
      if (item.task() instanceof Task.HeldOut task) {
        scores = weft.evaluate(run.training(), data, task).values();
      } else if (model != null && item.task() instanceof Task.OnVectors task) {
        scores = weft.evaluate(model, data, task, run.training().seed()).values();
      } else if (model != null && run.step() instanceof Step.Product product) {
        Path path = product.path().apply(run);
        product.maker().make(weft, data, model, path);
        message = path.toString();
      }
    } catch (RuntimeException | OutOfMemoryError e) {
      return Outcome.without(Status.FAILED, e);
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    return new Outcome(Status.DONE, scores, seconds, weft.device(), message);
  }

  private synchronized void finish(Item item, Outcome outcome) {
    outcomes.put(item.run(), outcome);
    if (journal != null && outcome.status() == Status.DONE) {
      journal.add(item.key(), outcome);
    }
    String result =
        outcome.status() == Status.FAILED
            ? "failed: " + outcome.message()
            : outcome.scores().entrySet().stream()
                    .limit(1)
                    .map(score -> score.getKey() + " " + Sheet.percent(score.getValue()) + ", ")
                    .findFirst()
                    .orElse("")
                + Sheet.rounded(outcome.seconds(), 1)
                + " s";
    log.accept(
        "[" + outcomes.size() + "/" + plan.size() + "] " + item.run().describe() + ": " + result);
  }
}
