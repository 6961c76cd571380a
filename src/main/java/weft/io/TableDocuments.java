package weft.io;

import static weft.io.Columns.MISSING;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Documents in delimited rows: {@code id<TAB>text}, or CSV with an id and text columns. */
final class TableDocuments implements Documents {
  private final Lines lines;
  private final Rows rows;
  private final List<String> header;
  private final Tally comments = new Tally();

  /** The id's column and then the text's. Empty if all that follows the first field is text. */
  private final List<Integer> columns = new ArrayList<>();

  private int width;

  TableDocuments(Lines lines, Preview.Shape shape, List<String> chosen) {
    this.lines = lines;
    this.rows = new Rows(lines, shape, this::fields);
    this.header = rows.header();
    this.width = header.size();
    if (!chosen.isEmpty()) {
      int most = header.isEmpty() ? Integer.MAX_VALUE : width;
      columns.addAll(Columns.chosen(lines, "--docs", header, most, chosen));
    } else if (!header.isEmpty()) {
      findByName();
    }
  }

  static boolean isHeader(List<String> names, List<String> chosen) {
    boolean hasUsualName =
        Columns.find(names, List.of("id")) != MISSING || Columns.find(names, TEXT_NAMES) != MISSING;
    return Columns.hasAll(names, chosen) || (hasUsualName && !Numbers.isDigits(names.getFirst()));
  }

  @Override
  public @Nullable Document next() {
    Row row = rows.next();
    if (row == null) {
      return null;
    }
    List<String> fields = row.fields();
    if (columns.isEmpty()) {
      if (fields.size() < 2 && rows.separator() != Separator.SPACE) {
        throw lines.error(row.line(), row.misfit(2) + "; each row must be an id and its text");
      }
      return new Document(row.line(), fields.getFirst(), join(fields.subList(1, fields.size())));
    }
    width = width == 0 ? Math.max(fields.size(), lastColumn() + 1) : width;
    // Further tabs belong to the text, if nothing follows it.
    boolean runsOn =
        rows.separator() == Separator.TAB
            && fields.size() > width
            && columns.lastIndexOf(width - 1) > 0;
    if (!runsOn && !row.fits(width)) {
      throw lines.error(row.line(), row.misfit(width));
    }
    List<String> texts = new ArrayList<>();
    for (int column : columns.subList(1, columns.size())) {
      texts.addAll(fields.subList(column, column == width - 1 ? fields.size() : column + 1));
    }
    return new Document(row.line(), fields.get(columns.getFirst()), join(texts));
  }

  @Override
  public void report(List<String> notes) {
    List<String> names = new ArrayList<>();
    for (int column : columns) {
      names.add(Columns.describe(header, column));
    }
    String content =
        names.isEmpty()
            ? "an id and then its text"
            : "ids in " + names.removeFirst() + ", text in " + String.join(" and ", names);
    notes.add(lines.path() + ": " + rows.describe() + "; " + content);
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
  }

  private List<String> fields(String line, Rows rows) {
    Separator separator = rows.separator();
    if (line.indexOf(separator.character) < 0 && Preview.isComment(line)) {
      comments.add(lines.number());
      return List.of();
    }
    return rows.textFields(line, width);
  }

  private void findByName() {
    List<Integer> named = Columns.withNames(header, width);
    List<Integer> texts = Columns.findAll(header, TEXT_NAMES);
    int id = Columns.find(header, ID_NAMES);
    if (id == MISSING && (named.size() < width || width == 2) && !texts.contains(0)) {
      id = 0;
    }
    named.remove(Integer.valueOf(id));
    if (id == MISSING || (texts.isEmpty() && named.size() != 1)) {
      throw lines.error(
          lines.number(),
          "which of "
              + Columns.list(header)
              + " hold the id and the text? Say --docs-columns ID,TEXT");
    }
    columns.add(id);
    columns.addAll(texts.isEmpty() ? named : texts);
  }

  private int lastColumn() {
    return Collections.max(columns);
  }

  private static String join(List<String> texts) {
    return texts.size() == 1 ? texts.getFirst() : String.join(" ", texts);
  }
}
