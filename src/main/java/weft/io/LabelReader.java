package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.core.WeftException;
import weft.network.Labels;

/** Reads the classes of known nodes. The file is read once, so it may be a pipe. */
public final class LabelReader {
  private final Origin origin;
  private final Layout layout;
  private final Numbering ids;
  private final LabelBuilder labels;
  private final List<String> notes = new ArrayList<>();

  private LabelReader(Origin origin, Layout layout, List<String> ids, int documents) {
    this.origin = origin;
    this.layout = layout;
    this.ids = Numbering.of(ids);
    this.labels = new LabelBuilder(origin, this.ids, documents);
  }

  /**
   * Labels with one row for each of {@code ids}. A class with one member is left out.
   *
   * @param documents how many of the first ids are documents or feature rows in file order, which a
   *     file of one label per line follows; if 0, such a file's line numbers from 0 are the ids
   */
  public static LoadedLabels read(
      Path path, Layout layout, Charset charset, List<String> ids, int documents) {
    WeftException.require(
        layout.columns().size() != 1, "--labels-columns takes ID,LABEL[,LABEL...]");
    ParquetRows rows = ParquetRows.open(path);
    try (Origin origin = rows != null ? rows : new Lines(path, charset)) {
      return new LabelReader(origin, layout, ids, documents).read();
    }
  }

  private LoadedLabels read() {
    if (origin instanceof Records records) {
      readRecords(records);
    } else {
      readText((Lines) origin);
    }
    Labels read = labels.build(notes);
    return new LoadedLabels(read, List.copyOf(notes), origin.sha256());
  }

  private void readText(Lines lines) {
    Preview preview = new Preview(lines, layout, "--labels", true);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("labels");
    }
    if (JsonLines.fill(preview)) {
      readRecords(new JsonLines(lines));
    } else {
      Preview.Shape shape = new LabelShape(preview, layout, ids).find();
      if (shape.separator() == Separator.NONE) {
        readLines(lines, shape);
      } else {
        new TableLabels(lines, shape, layout, labels).read(notes);
      }
    }
  }

  private void readLines(Lines lines, Preview.Shape shape) {
    while (lines.number() < shape.linesAbove() + (shape.hasHeader() ? 1 : 0)) {
      lines.next();
    }
    for (String line; (line = lines.next()) != null; ) {
      String cell = Separator.NONE.splitUnquoting(line).getFirst();
      labels.addInOrder(lines.number(), LabelCells.split(cell, false));
    }
    notes.add(lines.path() + ": one label per line, " + labels.order());
  }

  private void readRecords(Records records) {
    List<String> chosen = layout.columns();
    RecordIds idField = new RecordIds(origin, records, chosen, "--labels-columns ID,LABEL");
    List<String> labelNames = chosen.isEmpty() ? List.of() : chosen.subList(1, chosen.size());
    while (records.next()) {
      // Writers leave out a field that is null, so the first objects may not have it.
      int usual = labelNames.isEmpty() ? Columns.find(records.names(), LabelCells.NAMES) : -1;
      if (usual >= 0) {
        labelNames = List.of(records.names().get(usual));
      }
      labels.add(records.number(), idField.current(), labelsOf(records, labelNames));
    }
    if (labelNames.isEmpty()) {
      throw origin.error(1, "no record has a label field; name it with --labels-columns ID,LABEL");
    }
    notes.add(
        origin.path() + ": " + idField.describe() + ", labels in " + Columns.list(labelNames));
  }

  private static List<String> labelsOf(Records record, List<String> fields) {
    List<String> found = new ArrayList<>();
    for (String name : fields) {
      int field = record.chosen(name);
      List<String> cells = field == Columns.MISSING ? List.of() : record.scalars(field);
      cells.forEach(label -> found.add(label.strip()));
    }
    return found;
  }
}
