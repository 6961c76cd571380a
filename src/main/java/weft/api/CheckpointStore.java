package weft.api;

import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.io.CheckpointFile;
import weft.method.Checkpoints;

/** One training's checkpoint file: whose it is, when it is due, and the loss curves in it. */
final class CheckpointStore implements Checkpoints.Store, AutoCloseable {
  private static final Duration USUAL_INTERVAL = Duration.ofMinutes(2);

  /** Unless the user sets the interval, this bounds the cost at one part in so many. */
  private static final int WORK_PER_SAVING = 50;

  private static final String DEVICE = "device";

  private final Path file;
  private final @Nullable Duration interval;
  private final Map<String, String> run;
  private final LossCurves losses;
  private final Listener listener;
  private @Nullable CheckpointFile earlier;
  private long savedAt = System.nanoTime();
  private Duration cost = Duration.ZERO;

  /**
   * Opens any earlier checkpoint, and refuses one of another run.
   *
   * @param run all that decides the result, by the names that a refusal uses
   */
  CheckpointStore(
      Destination to,
      Map<String, String> run,
      String device,
      LossCurves losses,
      Listener listener) {
    this.file = to.checkpoint();
    this.interval = to.interval();
    this.run = new HashMap<>(run);
    this.run.put(DEVICE, device);
    this.losses = losses;
    this.listener = listener;
    CheckpointFile.tidy(file);
    if (CheckpointFile.exists(file)) {
      CheckpointFile opened = CheckpointFile.open(file);
      earlier = opened;
      run.forEach((name, value) -> requireSame(name, opened.run().get(name), value));
      losses.restore(opened.tables());
      String before = opened.run().get(DEVICE);
      listener.note(
          "resuming from " + file + (device.equals(before) ? "" : ", which ran on " + before));
    }
  }

  @Override
  public Map<String, Table> saved() {
    return earlier == null ? Map.of() : earlier.tables();
  }

  @Override
  public boolean isDue() {
    Duration since = Duration.ofNanos(System.nanoTime() - savedAt);
    return interval != null
        ? since.compareTo(interval) >= 0
        : since.compareTo(USUAL_INTERVAL) >= 0
            && since.compareTo(cost.multipliedBy(WORK_PER_SAVING)) >= 0;
  }

  /** A failure is only told: hours of training are worth more than their checkpoint. */
  @Override
  public void save(Checkpoints.Contents contents) {
    close();
    long start = System.nanoTime();
    try {
      CheckpointFile.write(
          file,
          run,
          out -> {
            losses.giveTo(out);
            contents.giveTo(out);
          });
    } catch (WeftException e) {
      listener.note("no new checkpoint: " + e.getMessage());
    }
    savedAt = System.nanoTime();
    cost = Duration.ofNanos(savedAt - start);
  }

  /** The model is saved, so a failure is only told. */
  void discard() {
    close();
    try {
      CheckpointFile.delete(file);
    } catch (WeftException e) {
      listener.note("the model is saved, but " + e.getMessage());
    }
  }

  @Override
  public void close() {
    if (earlier != null) {
      earlier.close();
      earlier = null;
    }
  }

  private void requireSame(String name, @Nullable String before, String now) {
    if (!now.equals(before)) {
      close();
      throw new WeftException(
          "%s: is from a run with a different %s (%s, not %s); repeat that run to finish it, or discard it with --restart"
              .formatted(file, name, before, now));
    }
  }
}
