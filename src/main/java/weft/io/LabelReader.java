package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import weft.core.WeftException;
import weft.network.Labels;

/** Reads the classes of known nodes. The file is read once, so it may be a pipe. */
public final class LabelReader {
  private final Lines lines;
  private final Layout layout;
  private final Numbering ids;
  private final LabelBuilder labels;
  private final List<String> notes = new ArrayList<>();

  private LabelReader(Lines lines, Layout layout, List<String> ids, int documents) {
    this.lines = lines;
    this.layout = layout;
    this.ids = Numbering.of(ids);
    this.labels = new LabelBuilder(lines, this.ids, documents);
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
    try (Lines lines = new Lines(path, charset)) {
      return new LabelReader(lines, layout, ids, documents).read();
    }
  }

  private LoadedLabels read() {
    Preview preview = new Preview(lines, layout, "--labels", true);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("labels");
    }
    if (JsonLines.fill(preview)) {
      readJson();
    } else {
      Preview.Shape shape = new LabelShape(preview, layout, ids).find();
      if (shape.separator() == Separator.NONE) {
        readLines(shape);
      } else {
        new TableLabels(lines, shape, layout, labels).read(notes);
      }
    }
    Labels read = labels.build(notes);
    return new LoadedLabels(read, List.copyOf(notes), lines.sha256());
  }

  private void readLines(Preview.Shape shape) {
    while (lines.number() < shape.linesAbove() + (shape.hasHeader() ? 1 : 0)) {
      lines.next();
    }
    for (String line; (line = lines.next()) != null; ) {
      String cell = Separator.NONE.splitUnquoting(line).getFirst();
      labels.addInOrder(lines.number(), LabelCells.split(cell, false));
    }
    notes.add(lines.path() + ": one label per line, " + labels.order());
  }

  private void readJson() {
    JsonLines objects = new JsonLines(lines);
    List<String> chosen = layout.columns();
    String idName = chosen.isEmpty() ? "" : chosen.getFirst();
    List<String> labelNames = chosen.isEmpty() ? List.of() : chosen.subList(1, chosen.size());
    while (objects.next()) {
      List<String> names = objects.names();
      int id =
          idName.isEmpty()
              ? Columns.find(names, Documents.ID_NAMES)
              : Columns.chosen(names, 0, idName);
      if (id == Columns.MISSING) {
        throw lines.error(
            lines.number(),
            "no id among the fields " + Columns.list(names) + "; see --labels-columns ID,LABEL");
      }
      idName = names.get(id);
      // Writers leave out a field that is null, so the first objects may not have it.
      if (labelNames.isEmpty() && Columns.find(names, LabelCells.NAMES) != Columns.MISSING) {
        labelNames = List.of(names.get(Columns.find(names, LabelCells.NAMES)));
      }
      labels.add(lines.number(), objects.text(id).strip(), labelsOf(objects, labelNames));
    }
    if (labelNames.isEmpty()) {
      throw lines.error(1, "no object has a label field; name it with --labels-columns ID,LABEL");
    }
    notes.add(
        "%s: JSON Lines; ids in %s, labels in %s"
            .formatted(lines.path(), Messages.quote(idName), Columns.list(labelNames)));
  }

  private static List<String> labelsOf(JsonLines object, List<String> fields) {
    List<String> found = new ArrayList<>();
    for (String name : fields) {
      int field = Columns.chosen(object.names(), 0, name);
      if (field != Columns.MISSING) {
        object.scalars(field).forEach(label -> found.add(label.strip()));
      }
    }
    return found;
  }
}
