package weft.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Features;

/** Feature rows in a file of vectors, such as a sentence encoder's: word2vec or Parquet. */
final class VectorFeatures implements FeatureRows {
  private final Path path;
  private final VectorRecords records;
  private final @Nullable FeatureShape trained;
  private final WaitingRows waiting = new WaitingRows();
  private final List<String> ownNotes = new ArrayList<>();

  VectorFeatures(FeatureFile file, VectorRecords records, @Nullable FeatureShape trained) {
    this.path = file.path();
    this.records = records;
    this.trained = trained;
    WeftException.require(
        file.ids() == null, "%s: has ids of its own, so it takes no --feature-ids", path);
    if (trained != null && trained.columns() != records.width()) {
      throw new WeftException(records.where() + ": " + trained.misfit(records.width()));
    }
  }

  @Override
  public BitSet readIds(NodeIds ids) {
    Places latest = _ -> records.where();
    VectorRows.read(path, records, id -> ids.node(id, latest, 0, id), waiting, ownNotes);
    return waiting.nodes();
  }

  @Override
  public boolean isNumbered() {
    return false;
  }

  @Override
  public Features place(
      int nodes, Workers workers, List<String> notes, Map<String, String> sha256) {
    sha256.put("features", records.sha256());
    notes.addAll(ownNotes);
    return waiting.place(nodes, trained == null ? waiting.suitingShape() : trained, workers);
  }

  @Override
  public void close() {
    waiting.close();
    records.close();
  }
}
