package weft.api;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.io.CheckpointFile;
import weft.io.ModelFolder;
import weft.io.SavedModel;

/**
 * An output folder that is checked before the work starts, so that no hours are spent on a result
 * that cannot be saved. Nothing appears in it until the result is whole, and no other run can claim
 * it until this is closed.
 */
public final class Destination implements AutoCloseable {
  private final ModelFolder folder;
  private final boolean forModel;
  private @Nullable Duration interval;

  private Destination(ModelFolder folder, boolean forModel) {
    this.folder = folder;
    this.forModel = forModel;
  }

  /** Refuses a folder unless it is new, empty, or a model and nothing else. */
  public static Destination forModel(Path folder) {
    return new Destination(ModelFolder.claim(folder), true);
  }

  /** Refuses a folder unless it is new, empty or an earlier result, and outside the model's. */
  public static Destination forNewVectors(Path folder, Model model) {
    return new Destination(ModelFolder.claimForNewcomers(folder, model.folder()), false);
  }

  /** The file beside the folder in which a training keeps its progress. It may not exist. */
  public Path checkpoint() {
    requireKind(true);
    return CheckpointFile.beside(folder);
  }

  /**
   * In place of the usual interval, which adapts to what saving costs. Zero saves at every step.
   */
  public Destination checkpointEvery(Duration time) {
    WeftException.require(!time.isNegative(), "--checkpoint-every cannot be negative");
    interval = time;
    return this;
  }

  /** Gives up an unfinished run, so that the next training starts afresh. */
  public void discardCheckpoint() {
    CheckpointFile.delete(checkpoint());
  }

  @Nullable Duration interval() {
    return interval;
  }

  void commit(SavedModel saved, boolean isModel) {
    requireKind(isModel);
    folder.commit(saved);
  }

  private void requireKind(boolean isModel) {
    if (isModel != forModel) {
      throw new IllegalArgumentException("the destination is for another kind of result");
    }
  }

  @Override
  public void close() {
    folder.close();
  }
}
