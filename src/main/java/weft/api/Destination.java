package weft.api;

import java.nio.file.Path;
import weft.io.ModelFolder;
import weft.io.SavedModel;

/**
 * An output folder that is checked before the work starts, so that no hours are spent on a result
 * that cannot be saved. Nothing appears in it until the result is whole.
 */
public final class Destination implements AutoCloseable {
  private final ModelFolder folder;
  private final boolean forModel;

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

  void commit(SavedModel saved, boolean isModel) {
    if (isModel != forModel) {
      throw new IllegalArgumentException("the destination is for another kind of result");
    }
    folder.commit(saved);
  }

  @Override
  public void close() {
    folder.close();
  }
}
