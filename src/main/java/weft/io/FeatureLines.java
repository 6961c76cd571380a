package weft.io;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Splits a text file of features into rows, and tells which of the two forms they have. */
final class FeatureLines {
  private static final int FIRST_ROWS = 20;
  private static final Pattern TOTAL = Pattern.compile("(?i)(grand )?(totals?|sum):?");

  private final Lines lines;
  private final Rows rows;
  private final Tally comments = new Tally();
  private final List<Row> firstRows;
  private int taken;
  private @Nullable Row last;
  private double sumAboveLast;

  /** {@code option} is as for {@link Preview}. */
  FeatureLines(Lines lines, Layout layout, String option) {
    this.lines = lines;
    Preview preview = new Preview(lines, layout, option, true);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("features");
    }
    Separator separator = Objects.requireNonNullElse(preview.stated(), preview.likeliest());
    Preview.Shape shape =
        preview.findHeader(
            List.of(separator), names -> FeatureColumns.isHeader(names, layout.columns()));
    if (shape == null) {
      preview.refuseUnknownHeader(separator, 1);
      shape = preview.withoutKnownHeader(separator);
    }
    this.rows = new Rows(lines, shape, this::fields);
    this.firstRows = rows.take(FIRST_ROWS);
    if (firstRows.isEmpty()) {
      throw lines.holdsNo("features");
    }
  }

  Rows rows() {
    return rows;
  }

  List<Row> firstRows() {
    return firstRows;
  }

  /** Whether the rows are {@code id index:value ..}, the only form in which an id stands alone. */
  boolean holdsPairs() {
    int widest = 0;
    for (Row row : firstRows) {
      widest = Math.max(widest, row.width());
      if (row.width() > 1 && row.fields().get(1).matches("-?[0-9]+:.*")) {
        return true;
      }
    }
    return widest == 1;
  }

  @Nullable Row next() {
    Row row = taken < firstRows.size() ? firstRows.get(taken++) : rows.next();
    if (row != null) {
      sumAboveLast += last == null ? 0 : firstValue(last);
      last = row;
    } else if (last != null && isTotal(last)) {
      throw lines.error(
          last.line(), Messages.quote(last.text()) + " is a row of totals; remove it");
    }
    return row;
  }

  void report(List<String> notes, String content) {
    notes.add(lines.path() + ": " + rows.describe() + "; " + content);
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
  }

  private boolean isTotal(Row row) {
    return TOTAL.matcher(row.fields().getFirst()).matches()
        && Math.abs(firstValue(row) - sumAboveLast) <= 1e-3 * Math.abs(sumAboveLast);
  }

  private static double firstValue(Row row) {
    return row.width() < 2 ? Double.NaN : Numbers.parse(row.fields().get(1).replace(',', '.'));
  }

  private List<String> fields(String line, Rows rows) {
    if (Preview.isPlainComment(line)) {
      comments.add(lines.number());
      return List.of();
    }
    boolean spaced = rows.separator() == Separator.SPACE;
    List<String> fields = rows.csvFields(spaced ? line.replace('\t', ' ') : line);
    // The id is often set off by a tab, and the values by spaces.
    if (fields.size() > 1 && new Row(0, line, fields).width() == 2) {
      List<String> values = Separator.SPACE.split(fields.get(1));
      values.addFirst(fields.getFirst());
      return values;
    }
    return fields;
  }
}
