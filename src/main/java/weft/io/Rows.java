package weft.io;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The rows of a delimited file, without its title, its header and its empty rows. */
final class Rows {
  /** Turns the line last taken into fields. A line that is no row has none. */
  @FunctionalInterface
  interface Syntax {
    List<String> fields(String line, Rows rows);
  }

  private static final int MOST_CHARACTERS_TAKEN = 1 << 24;
  private static final int MOST_BLANK_LINES = 1000;
  private static final Pattern WELL_QUOTED =
      Pattern.compile("(?:(?:\"(?:[^\"]++|\"\")*+\"|[^\t\"]*+)(?:\t|\\z))++");

  private final Lines lines;
  private final Separator separator;
  private final Syntax syntax;
  private final Tally titles = new Tally();
  private final Tally repeatedHeaders = new Tally();
  private @Nullable QuotedRows quoted;
  private List<String> header = List.of();

  Rows(Lines lines, Preview.Shape shape, Syntax syntax) {
    this.lines = lines;
    this.separator = shape.separator();
    this.syntax = syntax;
    while (lines.number() < shape.linesAbove()) {
      String line = lines.next();
      if (line != null && !line.isBlank()) {
        titles.add(lines.number());
      }
    }
    Row names = shape.hasHeader() ? next() : null;
    if (names != null) {
      header = names.fields().subList(0, names.width());
    }
  }

  /** The rows of a chunk that comes later in the same file as {@code whole}. */
  Rows(Rows whole, Lines chunk, Syntax syntax) {
    this.lines = chunk;
    this.separator = whole.separator;
    this.syntax = syntax;
    this.header = whole.header;
  }

  /** Counts what was skipped in a chunk. */
  void addAll(Rows chunk, int linesBefore) {
    repeatedHeaders.addAll(chunk.repeatedHeaders, linesBefore);
  }

  Separator separator() {
    return separator;
  }

  /** The names of the columns; none without a header. */
  List<String> header() {
    return header;
  }

  @Nullable Row next() {
    for (String line; (line = lines.next()) != null; ) {
      Row row = new Row(lines.number(), line, fields(line));
      int width = row.width();
      if (width == 0) {
        continue;
      }
      if (width != header.size() || !row.fields().subList(0, width).equals(header)) {
        return row;
      }
      repeatedHeaders.add(row.line());
    }
    return null;
  }

  /** The fields of {@code line} by the rules of CSV, which may take further lines. */
  List<String> csvFields(String line) {
    if (line.indexOf('"') < 0) {
      return separator.split(line);
    }
    if (quoted == null) {
      quoted = new QuotedRows(lines, separator);
    }
    return quoted.parse(line);
  }

  /** As {@link #csvFields}, for rows of {@code width} fields that may hold prose. */
  List<String> textFields(String line, int width) {
    boolean csv = separator == Separator.COMMA || separator == Separator.SEMICOLON;
    return csv || quotesHoldTabs(line, width) || quotesSpanLines(line, width)
        ? csvFields(line)
        : separator.splitUnquoting(line);
  }

  /** Up to {@code count} rows; fewer if they are very long. */
  List<Row> take(int count) {
    List<Row> taken = new ArrayList<>();
    long room = MOST_CHARACTERS_TAKEN;
    for (Row row; taken.size() < count && room > 0 && (row = next()) != null; ) {
      room -= Math.max(row.text().length(), row.fields().size());
      taken.add(row);
    }
    return taken;
  }

  /** How the file was read, such as "tab-separated, no header". */
  String describe() {
    return separator.adjective() + (header.isEmpty() ? ", no header" : ", with a header");
  }

  void report(List<String> notes) {
    titles.report(notes, lines, "skipped", "title line");
    repeatedHeaders.report(notes, lines, "skipped", "repeated header");
  }

  private List<String> fields(String line) {
    try {
      return syntax.fields(line, this);
    } catch (Separator.TooManyFields e) {
      throw lines.error(lines.number(), String.valueOf(e.getMessage()));
    }
  }

  /** Whether a row with too many tabs has some of them inside proper quotes. */
  private static boolean quotesHoldTabs(String line, int width) {
    return width > 0
        && line.indexOf('"') >= 0
        && count(line, '\t') >= width
        && WELL_QUOTED.matcher(line).matches();
  }

  /**
   * Between tabs a stray quote is an ordinary character. It opens a quoted text only if this line
   * or the next could not be a row of its own.
   */
  private boolean quotesSpanLines(String line, int width) {
    if (!line.contains("\t\"") || count(line, '"') % 2 == 0) {
      return false;
    }
    String next = nextFilledLine();
    return next != null && Math.min(count(line, '\t'), count(next, '\t')) < Math.max(1, width - 1);
  }

  private @Nullable String nextFilledLine() {
    String line = lines.peek(0);
    for (int ahead = 1; line != null && line.isBlank() && ahead < MOST_BLANK_LINES; ahead++) {
      line = lines.peek(ahead);
    }
    return line;
  }

  private static int count(String line, char wanted) {
    int count = 0;
    for (int at = line.indexOf(wanted); at >= 0; at = line.indexOf(wanted, at + 1)) {
      count++;
    }
    return count;
  }
}
