package weft.api;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.io.IdIndex;
import weft.io.Messages;
import weft.io.ModelFolder;
import weft.io.NodeVectorFile;

/** A vector for each of some ids: a model's, those of new nodes, or ones made elsewhere. */
public abstract class Vectors {
  private @Nullable IdIndex rows;

  private boolean told;

  Vectors() {}

  /**
   * Opens a model, or reads vectors made elsewhere: word2vec text or binary, GloVe, rows of an id
   * and its values, Parquet, a NumPy array with its ids beside it, or a folder with {@code
   * vectors.npy} and {@code ids.txt}.
   */
  public static Vectors read(Path path) {
    return read(path, UTF_8);
  }

  /** The same, for a file whose text has another encoding than UTF-8. */
  public static Vectors read(Path path, Charset encoding) {
    return ModelFolder.isModel(path)
        ? Model.open(path)
        : new FileVectors(path, NodeVectorFile.read(path, encoding));
  }

  /** Short lines on how they were read, and on what was skipped. */
  public List<String> notes() {
    return List.of();
  }

  /** Passes on the notes, on first use. */
  synchronized void tell(Listener listener) {
    if (!told) {
      told = true;
      notes().forEach(listener::note);
    }
  }

  /** The files and folders that they were read from. */
  List<Path> sources() {
    return List.of();
  }

  /** What {@link Weft#embed} recorded of them; empty if they were made otherwise. */
  Map<String, Object> origin() {
    return Map.of();
  }

  /** In row order. */
  public abstract List<String> ids();

  /** A row for each id. It is not a copy, and must not be changed. */
  public abstract Table table();

  /** What messages call them, such as their file. */
  public abstract String name();

  public int dim() {
    return table().columns();
  }

  /** A copy of one node's vector. */
  public float[] vector(String id) {
    return table().row(row(id)).toArray(JAVA_FLOAT);
  }

  /** Refuses an id that has no vector. */
  public int row(String id) {
    int row = find(id);
    WeftException.require(row >= 0, "%s: has no node %s", name(), Messages.quote(id));
    return row;
  }

  /** An id's row, or -1. */
  synchronized int find(String id) {
    if (rows == null) {
      rows = new IdIndex(ids());
    }
    return rows.find(id);
  }

  /** A row for each of the dataset's nodes: zeros, which are counted, where it has no vector. */
  Table alignedTo(Dataset data, Listener listener) {
    List<String> ids = data.ids();
    if (ids.equals(ids())) {
      return table();
    }
    int[] picks = ids.stream().mapToInt(this::find).toArray();
    long missing = Arrays.stream(picks).filter(row -> row < 0).count();
    if (missing > 0) {
      listener.note(name() + ": nodes without a vector, which count as zeros: " + missing);
    }
    return table().select(picks);
  }
}
