package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.core.Table;

/**
 * Vectors of nodes that another program wrote. Of two vectors for one id, the first wins.
 *
 * @param notes short lines for the user on what was understood and what was skipped
 * @param sources the files and folders that were read
 */
public record NodeVectorFile(
    List<String> ids, Table table, List<String> notes, List<Path> sources) {
  private static final String FORMS =
      "; vectors are read from a model, word2vec text or binary, GloVe, rows of an id and its"
          + " values, Parquet, or .npy with an id list";

  /** The encoding is that of text without a byte-order mark. An array's ids are UTF-8. */
  public static NodeVectorFile read(Path path, Charset charset) {
    return VectorForms.explained(FORMS, () -> gather(path, charset));
  }

  /** A path and, if it is an array, the ids that lie beside it. */
  public static List<Path> withIdList(Path path) {
    Path ids = NpyHeader.begins(path) ? IdList.beside(path) : null;
    return ids == null ? List.of(path) : List.of(path, ids);
  }

  private static NodeVectorFile gather(Path path, Charset charset) {
    Numbering ids = new Numbering();
    List<String> notes = new ArrayList<>();
    Path array = VectorForms.arrayAt(path);
    Path idFile = array == null ? null : IdList.beside(array);
    try (VectorRecords records = VectorForms.open(path, charset, TableVectors::orSpaced);
        WaitingRows rows = new WaitingRows()) {
      VectorRows.read(path, records, ids::numberOf, rows, notes);
      return new NodeVectorFile(
          ids.names(),
          rows.table(ids.size(), records.width()),
          List.copyOf(notes),
          idFile == null ? List.of(path) : List.of(path, idFile));
    }
  }
}
