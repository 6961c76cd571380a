package weft.io;

import static weft.io.Columns.MISSING;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Labels in delimited rows: {@code id label ..}, a named column, or the last after features. */
final class TableLabels {
  private static final int FIRST_ROWS = 20;

  /** A word of a space-separated file, and the word that has followed it every time so far. */
  private record Sequel(String word, int line, int times) {}

  private final Lines lines;
  private final Layout layout;
  private final LabelBuilder labels;
  private final Tally comments = new Tally();
  private final Rows rows;
  private final List<String> header;
  private final Map<String, Sequel> sequels = new LinkedHashMap<>();

  /** The labels' columns. Empty if all that follows the first field is labels. */
  private final List<Integer> columns = new ArrayList<>();

  private int id;
  private int width;
  private boolean plural;

  TableLabels(Lines lines, Preview.Shape shape, Layout layout, LabelBuilder labels) {
    this.lines = lines;
    this.layout = layout;
    this.labels = labels;
    this.rows = new Rows(lines, shape, this::fields);
    this.header = rows.header();
    this.width = header.size();
  }

  void read(List<String> notes) {
    List<Row> firstRows = rows.take(FIRST_ROWS);
    if (firstRows.isEmpty()) {
      throw lines.holdsNo("labels");
    }
    settleColumns(firstRows);
    firstRows.forEach(this::add);
    for (Row row; (row = rows.next()) != null; ) {
      add(row);
    }
    refuseNamesCutAtSpaces();
    notes.add(lines.path() + ": " + rows.describe() + "; " + describeColumns());
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
  }

  private List<String> fields(String line, Rows rows) {
    if (Preview.isPlainComment(line)) {
      comments.add(lines.number());
      return List.of();
    }
    return rows.separator() == Separator.SPACE
        ? rows.csvFields(line.replace('\t', ' '))
        : rows.textFields(line, width);
  }

  private void settleColumns(List<Row> firstRows) {
    int found = header.isEmpty() ? firstRows.getFirst().fields().size() : width;
    if (!layout.columns().isEmpty()) {
      columns.addAll(Columns.chosen(lines, "--labels", header, found, layout.columns()));
      id = columns.removeFirst();
      width = found;
    } else if (!header.isEmpty()) {
      findByName();
    } else if (endsFeatures(firstRows)) {
      width = firstRows.getFirst().width();
      columns.add(width - 1);
    }
    plural =
        !header.isEmpty() && columns.size() == 1 && LabelCells.isPlural(header.get(columns.get(0)));
  }

  private void findByName() {
    int label = Columns.find(header, LabelCells.NAMES);
    boolean hasText = !Columns.findAll(header, Documents.TEXT_NAMES).isEmpty();
    id = Columns.find(header, Documents.ID_NAMES);
    if (id == MISSING && (header.getFirst().isEmpty() || (width == 2 && !hasText && label != 0))) {
      id = 0;
    }
    List<Integer> others = Columns.withNames(header, width);
    others.remove(Integer.valueOf(id));
    if (label == MISSING && others.size() == 1 && !hasText) {
      label = others.getFirst();
    }
    if (label == MISSING || id == MISSING) {
      throw lines.error(
          1,
          "which of "
              + Columns.list(header)
              + " hold the id and the label? Say --labels-columns ID,LABEL");
    }
    columns.add(label);
  }

  /** Cora's {@code .content} has an id, numbers, and a word. */
  private static boolean endsFeatures(List<Row> rows) {
    Row first = rows.getFirst();
    int last = first.width() - 1;
    return last > 2
        && FeatureColumns.holdsWords(rows, last)
        && first.fields().subList(1, last).stream().allMatch(f -> !Double.isNaN(Numbers.parse(f)));
  }

  private void add(Row row) {
    List<String> fields = row.fields();
    List<String> names = new ArrayList<>(2);
    for (String cell : cells(row)) {
      names.addAll(LabelCells.split(cell, plural));
    }
    names.removeIf(String::isEmpty);
    if (names.size() > 1 && new HashSet<>(names).size() < names.size() && columns.isEmpty()) {
      throw lines.error(
          row.line(),
          Messages.quote(row.text())
              + " repeats a label, as features or columns of 0 and 1 would; list each node's"
              + " labels, or say --labels-columns ID,LABEL");
    }
    if (rows.separator() == Separator.SPACE && layout.separator() == null) {
      watchSequels(names, row.line());
    }
    labels.add(row.line(), fields.get(id), names);
  }

  private List<String> cells(Row row) {
    List<String> fields = row.fields();
    // Under a header of id and label, a row may still list several labels, or none.
    if (columns.isEmpty() || (width == 2 && id == 0 && layout.columns().isEmpty())) {
      return fields.subList(1, fields.size());
    }
    if (!row.fits(width)) {
      throw lines.error(row.line(), row.misfit(width));
    }
    return columns.stream().map(fields::get).toList();
  }

  private void watchSequels(List<String> names, int line) {
    for (int i = 0; i < names.size(); i++) {
      if (!Numbers.isDigits(names.get(i))) {
        sequels.merge(
            names.get(i),
            new Sequel(i + 1 < names.size() ? names.get(i + 1) : "", line, 1),
            (old, now) ->
                new Sequel(old.word.equals(now.word) ? old.word : "", old.line, old.times + 1));
      }
    }
  }

  /** Between spaces, "Neural Networks" would become two labels. */
  private void refuseNamesCutAtSpaces() {
    sequels.forEach(
        (word, sequel) -> {
          if (!sequel.word.isEmpty() && sequel.times > 1) {
            throw lines.error(
                sequel.line,
                Messages.quote(word + " " + sequel.word)
                    + " may be one name or two labels; put names in double quotes, or say"
                    + " --labels-separator space");
          }
        });
  }

  private String describeColumns() {
    List<String> names = columns.stream().map(column -> Columns.describe(header, column)).toList();
    return names.isEmpty()
        ? "an id and then its labels"
        : "ids in " + Columns.describe(header, id) + ", labels in " + String.join(" and ", names);
  }
}
