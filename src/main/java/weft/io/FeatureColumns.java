package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static weft.io.Columns.MISSING;

import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import weft.io.NetworkFiles.FeatureFile;

/**
 * Which columns of {@code id f1 .. fn} rows hold what.
 *
 * @param id {@link Columns#MISSING} if the ids are in a file of their own
 */
record FeatureColumns(int width, int id, int[] values, List<Integer> ignored) {
  /** Training on these would leak the answer. */
  static final List<String> LABELS = List.of("label", "labels", "class", "target");

  private static final Set<String> NO_VALUE = Set.of("", "na", "n/a", "#n/a", "null", "none", "?");

  /** Names, or numbers that count the columns behind an id column, as pandas writes them. */
  static boolean isHeader(List<String> names, List<String> chosen) {
    int width = new Row(0, "", names).width();
    int next = names.contains("0") ? 0 : 1;
    boolean counts = false;
    for (String name : names.subList(Math.min(1, width), width)) {
      if (name.equals(Integer.toString(next))) {
        next++;
        counts = true;
      } else if (!isWord(name)) {
        return names.getFirst().equalsIgnoreCase("id") || Columns.hasAll(names, chosen);
      }
    }
    boolean namesId =
        names.getFirst().isEmpty()
            || Columns.find(names.subList(0, 1), Documents.ID_NAMES) != MISSING;
    return width >= 2 && (namesId || (!counts && isWord(names.getFirst())));
  }

  /** Settles the columns from the user's choice, else the header and the first rows. */
  static FeatureColumns of(Lines lines, List<String> header, List<Row> rows, FeatureFile file) {
    return of(lines, header, rows, file, "need --feature-ids (or say --features-columns)");
  }

  /** The same for a file of vectors, which has no options. */
  static FeatureColumns ofVectors(Lines lines, List<String> header, List<Row> rows) {
    FeatureFile file = new FeatureFile(lines.path(), null, Layout.DETECT);
    return of(lines, header, rows, file, "cannot be matched with nodes");
  }

  private static FeatureColumns of(
      Lines lines, List<String> header, List<Row> rows, FeatureFile file, String withoutIds) {
    int width = header.isEmpty() ? rows.getFirst().width() : header.size();
    List<Integer> columns =
        Columns.chosen(lines, "--features", header, width, file.layout().columns());
    List<Integer> ignored = new ArrayList<>();
    if (columns.isEmpty()) {
      columns.addAll(Columns.withNames(header, width));
      columns.removeAll(Columns.findAll(header, LABELS));
      if (width > 2 && holdsWords(rows, width - 1) && !isId(header, width - 1)) {
        columns.remove(Integer.valueOf(width - 1));
      }
      if (file.ids() == null) {
        int id = Math.max(0, Columns.find(header, Documents.ID_NAMES));
        columns.remove(Integer.valueOf(id));
        columns.addFirst(id);
        refuseValuesAsIds(lines, rows, id, withoutIds);
      }
      Set<Integer> used = Set.copyOf(columns);
      for (int column = 0; column < width; column++) {
        if (!used.contains(column)) {
          ignored.add(column);
        }
      }
    }
    int id = file.ids() == null ? columns.removeFirst() : MISSING;
    if (columns.isEmpty() || columns.size() > FeatureShape.MOST_COLUMNS) {
      throw lines.error(
          rows.getFirst().line(),
          "expected an id and 1 to "
              + FeatureShape.MOST_COLUMNS
              + " values but found "
              + columns.size()
              + " in "
              + Messages.quote(rows.getFirst().text()));
    }
    int[] values = new int[columns.size()];
    for (int i = 0; i < values.length; i++) {
      values[i] = columns.get(i);
    }
    return new FeatureColumns(width, id, values, ignored);
  }

  /** Identifies the values' names and their order. */
  String sha256(List<String> header) {
    MessageDigest digest = Sha256.start();
    for (int column : values) {
      digest.update((header.get(column) + "\n").getBytes(UTF_8));
    }
    return Sha256.finish(digest);
  }

  String describe(List<String> header) {
    StringBuilder text = new StringBuilder(Messages.count(values.length, "value") + " a row");
    if (id != MISSING) {
      text.append(", ids in ").append(Columns.describe(header, id));
    }
    for (int column : ignored) {
      String name = Columns.describe(header, column);
      text.append("; ignored ").append(column == width - 1 ? "the last column, " + name : name);
    }
    return text.toString();
  }

  private static boolean isId(List<String> header, int column) {
    return Columns.find(header, Documents.ID_NAMES) == column;
  }

  /** Cora's {@code .content} ends each row with its label. */
  static boolean holdsWords(List<Row> rows, int column) {
    boolean any = false;
    for (Row row : rows) {
      if (row.width() > column && !isWord(row.fields().get(column))) {
        return false;
      }
      any |= row.width() > column;
    }
    return any;
  }

  /** Neither a number, nor a failed attempt at one, nor an {@code index:value} pair. */
  private static boolean isWord(String field) {
    return !NO_VALUE.contains(field.toLowerCase(Locale.ROOT))
        && (Character.isLetter(field.charAt(0)) || field.charAt(0) == '_')
        && !Weights.resemblesOne(field);
  }

  /** Ids may have a point, as arXiv's do, but they are not fractions. */
  private static void refuseValuesAsIds(Lines lines, List<Row> rows, int column, String advice) {
    for (Row row : rows) {
      String id = row.width() > column ? row.fields().get(column) : "";
      if (id.matches("-?[0-9][.,][0-9]{2,}([eE][+-]?[0-9]+)?|-?0[.,][0-9]")) {
        throw lines.error(
            row.line(),
            Messages.quote(id) + " looks like a value, not an id; rows without ids " + advice);
      }
    }
  }
}
