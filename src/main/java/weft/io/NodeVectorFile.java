package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static weft.core.WeftException.require;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.core.WeftException;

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

  public static NodeVectorFile read(Path path) {
    return WordVectorFile.explained(FORMS, () -> open(path));
  }

  private static NodeVectorFile open(Path path) {
    Path array = Files.isDirectory(path) ? path.resolve("vectors.npy") : path;
    if (NpyHeader.begins(array)) {
      Path ids = IdList.beside(array);
      if (ids == null) {
        throw new WeftException(array + ": put its ids in " + IdList.ownOf(array) + ", one a line");
      }
      try (NpyVectors records = new NpyVectors(array, ids)) {
        return gather(records, List.of(path, ids));
      }
    }
    List<Path> parts = TextSource.parts(path);
    if (TextSource.begins(parts.getFirst(), "PAR1")) {
      try (ParquetVectors records = new ParquetVectors(path, parts)) {
        return gather(records, List.of(path));
      }
    }
    try (Lines lines = new Lines(path, UTF_8, VectorRecords.UNDECODED)) {
      return gather(WordVectorFile.open(lines, UTF_8, TableVectors::orSpaced), List.of(path));
    }
  }

  private static NodeVectorFile gather(VectorRecords records, List<Path> sources) {
    Path path = sources.getFirst();
    int width = records.width();
    require(
        width >= 1 && width <= FeatureShape.MOST_COLUMNS,
        "%s: its vectors have %,d values, and Weft takes 1 to %,d",
        path,
        width,
        FeatureShape.MOST_COLUMNS);
    Numbering ids = new Numbering();
    SkippedRecords repeated = new SkippedRecords();
    SkippedRecords nameless = new SkippedRecords();
    float[] values = new float[width];
    Table table;
    try (WaitingRows rows = new WaitingRows()) {
      for (String id; (id = records.next()) != null; ) {
        records.values(values);
        if (id.isBlank() || records.isCut(id)) {
          nameless.add(records);
        } else if (ids.has(id)) {
          repeated.add(records);
        } else if (NodeIds.fitsOnOneLine(id)) {
          WaitingRows.Outcome _ = rows.addValues(ids.numberOf(id), 0, values);
        } else {
          throw new WeftException(
              records.where() + ": the id " + Messages.quote(id) + " holds a control code");
        }
      }
      require(ids.size() > 0, "%s: holds no vectors", path);
      table = rows.table(ids.size(), width);
    }
    long zeros = IntStream.range(0, table.rows()).filter(table::isZero).count();
    List<String> notes = new ArrayList<>();
    notes.add(
        "%s: %s; %s of %s%s"
            .formatted(
                path,
                records.form(),
                Messages.count(ids.size(), "vector"),
                Messages.count(width, "value"),
                zeros > 0 ? ", " + zeros + " of them all zeros" : ""));
    repeated.report(notes, "repeated id");
    nameless.report(notes, "blank or cut-off id");
    return new NodeVectorFile(ids.names(), table, List.copyOf(notes), sources);
  }
}
