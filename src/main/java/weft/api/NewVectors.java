package weft.api;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import weft.core.Table;
import weft.io.SavedModel;
import weft.method.Embedding;
import weft.network.Newcomers;

/** The vectors of new nodes. Their dot products with their model's are link scores. */
public final class NewVectors extends Vectors {
  private final Model model;
  private final Newcomers newcomers;
  private final Embedding placed;
  private final Map<String, Object> description;

  NewVectors(Model model, Newcomers newcomers, Embedding placed, Map<String, Object> description) {
    this.model = model;
    this.newcomers = newcomers;
    this.placed = placed;
    this.description = description;
  }

  @Override
  public List<String> ids() {
    return newcomers.ids();
  }

  @Override
  public Table table() {
    return placed.vectors();
  }

  @Override
  public String name() {
    return "the new vectors";
  }

  @Override
  Map<String, Object> origin() {
    return description;
  }

  /** The edges between the new nodes and the model's that shaped the vectors. */
  public int links() {
    return newcomers.links().entries();
  }

  public void save(Path folder) {
    try (Destination destination = Destination.forNewVectors(folder, model)) {
      save(destination);
    }
  }

  public void save(Destination destination) {
    destination.commit(
        new SavedModel(description, ModelParts.tables(placed), Map.of(ModelParts.IDS, ids())),
        false);
  }
}
