package weft.io;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The first lines of a file, looked at without taking them, and the layout that they suggest. */
final class Preview {
  static final List<Separator> SEPARATORS =
      List.of(Separator.TAB, Separator.SEMICOLON, Separator.COMMA, Separator.SPACE);

  private static final int LINES = 50;
  private static final int LONGEST_TITLE = 10;

  /** Stands for the options of a file that has none. */
  static final String NO_OPTIONS = "";

  /** What is looked at stays in memory, and a little gzip can hold any amount of it. */
  private static final int MOST_LINES = 1_000_000;

  private static final int MOST_CHARACTERS = 1 << 24;
  private static final int LONGEST_TEXT = 1 << 20;

  /** How a delimited file begins: {@code linesAbove} lines come before its header or first row. */
  record Shape(Separator separator, boolean hasHeader, int linesAbove) {}

  private final Lines lines;
  private final Layout layout;
  private final String option;
  private final List<String> texts = new ArrayList<>();
  private final IntList numbers = new IntList();
  private @Nullable Separator stated;
  private int separatorLine;

  /**
   * @param option the start of the options that state this file's layout, such as "--edges"
   */
  Preview(Lines lines, Layout layout, String option, boolean skipComments) {
    this.lines = lines;
    this.layout = layout;
    this.option = option;
    this.stated = layout.separator();
    long characters = 0;
    String line;
    for (int ahead = 0; texts.size() < LINES && (line = lines.peek(ahead)) != null; ahead++) {
      if (ahead == MOST_LINES || characters > MOST_CHARACTERS) {
        if (texts.isEmpty()) {
          throw lines.error(ahead, "there is nothing but blank lines and comments up to here");
        }
        break;
      }
      if (texts.isEmpty() && MatrixMarket.isBanner(line)) {
        throw lines.error(ahead + 1, "Matrix Market is read only as --edges, from the first line");
      }
      characters += line.length();
      Separator declared = ahead == 0 ? excelSeparator(line) : null;
      if (declared != null) {
        stated = stated == null ? declared : stated;
        separatorLine = 1;
      } else if (!line.isBlank() && !(skipComments && isComment(line))) {
        texts.add(line.substring(0, Math.min(line.length(), LONGEST_TEXT)));
        numbers.add(ahead + 1);
      }
    }
  }

  static boolean isComment(String line) {
    String text = line.stripLeading();
    return !text.isEmpty() && startsComment(text.charAt(0));
  }

  static boolean startsComment(char first) {
    return first == '#' || first == '%';
  }

  /** Whether {@code id} starts as a comment does, but may be a hashtag. */
  static boolean looksLikeTag(String id) {
    return id.length() > 1 && isComment(id) && id.charAt(1) != ' ';
  }

  /** Whether {@code line} is a comment that cannot be a row about a hashtag. */
  static boolean isPlainComment(String line) {
    return isComment(line) && !looksLikeTag(line.strip());
  }

  /** The first lines that are not blank. */
  List<String> texts() {
    return texts;
  }

  /** Whether those are all that the file has. */
  boolean isWhole() {
    return texts.size() < LINES;
  }

  int firstLine() {
    return numbers.get(0);
  }

  /** The separator that the user or the file itself states, if any. */
  @Nullable Separator stated() {
    return stated;
  }

  /** The first separator that most lines hold, or else the first that the first line holds. */
  Separator likeliest() {
    for (Separator separator : SEPARATORS) {
      if (mostlyHolds(separator)) {
        return separator;
      }
    }
    for (Separator separator : SEPARATORS) {
      if (holds(texts.getFirst(), separator)) {
        return separator;
      }
    }
    return Separator.TAB;
  }

  /** The first separator that any line holds, for files where many rows have a single field. */
  Separator firstHeld() {
    return SEPARATORS.stream()
        .filter(separator -> texts.stream().anyMatch(text -> holds(text, separator)))
        .findFirst()
        .orElse(Separator.SPACE);
  }

  /** The shape of the file if one of its first lines is a header that {@code isHeader} knows. */
  @Nullable Shape findHeader(List<Separator> candidates, Predicate<List<String>> isHeader) {
    if (layout.header() == Layout.Header.NO) {
      return null;
    }
    for (int i = 0; i < Math.min(texts.size(), LONGEST_TITLE + 1); i++) {
      for (Separator separator : stated == null ? candidates : List.of(stated)) {
        List<String> names = separator.splitUnquoting(texts.get(i));
        if (names.size() >= 2
            && isHeader.test(names)
            && splitsNext(i, separator)
            && !holdsIds(i, separator)) {
          if (i > 0 && layout.header() == Layout.Header.AUTO && looksLikeRow(0, separator, names)) {
            throw unsureOfHeader(numbers.get(i), texts.get(i));
          }
          return new Shape(separator, true, numbers.get(i) - 1);
        }
      }
    }
    return null;
  }

  /** The shape of a file in which no known header was found. */
  Shape withoutKnownHeader(Separator separator) {
    if (layout.header() == Layout.Header.YES) {
      return new Shape(separator, true, firstLine() - 1);
    }
    return new Shape(separator, false, separatorLine);
  }

  /** The fields of the first lines up to each one's last, where it has any. */
  List<List<String>> fields(Separator separator) {
    return texts.stream()
        .map(text -> filledFields(text, separator))
        .filter(fields -> !fields.isEmpty())
        .toList();
  }

  /** The shape of a file of pairs of ids that has no known header, but may have another. */
  Shape withUnusualHeader(Separator separator) {
    Shape shape = withUnusualHeader(separator, HeaderWords::judge);
    if (!shape.hasHeader()) {
      refuseUnknownHeader(separator, 2);
    }
    return shape;
  }

  /** {@code judge} sees the first rows, from the one that may be a header on. */
  Shape withUnusualHeader(
      Separator separator, Function<List<List<String>>, HeaderWords.Verdict> judge) {
    int top = 0;
    while (top < Math.min(LONGEST_TITLE, texts.size() - 1) && isTitle(top, separator)) {
      top++;
    }
    List<List<String>> rows =
        texts.stream().skip(top).map(text -> filledFields(text, separator)).toList();
    HeaderWords.Verdict verdict =
        layout.header() == Layout.Header.AUTO ? judge.apply(rows) : HeaderWords.Verdict.ROW;
    return switch (verdict) {
      case HEADER -> new Shape(separator, true, numbers.get(top) - 1);
      case UNSURE -> throw unsureOfHeader(numbers.get(top), texts.get(top));
      case ROW -> withoutKnownHeader(separator);
    };
  }

  /** Refuses a first row that has words in its first {@code idColumns} where all others count. */
  void refuseUnknownHeader(Separator separator, int idColumns) {
    if (layout.header() != Layout.Header.AUTO || texts.size() < 4) {
      return;
    }
    for (int i = 0; i < texts.size(); i++) {
      List<String> fields = separator.splitUnquoting(texts.get(i));
      for (String id : fields.subList(0, Math.min(idColumns, fields.size()))) {
        if (Numbers.isDigits(id) == (i == 0) || fields.size() < 2) {
          return;
        }
      }
    }
    throw unsureOfHeader(firstLine(), texts.getFirst());
  }

  /**
   * Whether most lines hold {@code separator} outside quotes and braces; the first breaks a tie.
   */
  boolean mostlyHolds(Separator separator) {
    int holding = 0;
    for (String text : texts) {
      holding += holds(text, separator) ? 1 : 0;
    }
    return 2 * holding + (holds(texts.getFirst(), separator) ? 1 : 0) > texts.size();
  }

  private static List<String> filledFields(String text, Separator separator) {
    List<String> fields = separator.splitUnquoting(text);
    return fields.subList(0, new Row(0, text, fields).width());
  }

  private boolean isTitle(int index, Separator separator) {
    return filledFields(texts.get(index), separator).size() < 2;
  }

  private static boolean holds(String line, Separator separator) {
    if (separator == Separator.TAB) {
      return line.indexOf('\t') >= 0;
    }
    boolean quoted = false;
    for (int i = 0; i < line.length() && !line.startsWith("{'", i); i++) {
      quoted ^= line.charAt(i) == '"';
      if (!quoted && line.charAt(i) == separator.character) {
        return true;
      }
    }
    return false;
  }

  /** A title such as "Links from source to target" is no header: the rows have no such words. */
  private boolean splitsNext(int index, Separator separator) {
    if (index + 1 == texts.size() || separator != Separator.SPACE) {
      return true;
    }
    return separator.split(texts.get(index)).size() == separator.split(texts.get(index + 1)).size();
  }

  /** For a line that has a header's names, which ids may have too. */
  private boolean holdsIds(int index, Separator separator) {
    List<String> row = filledFields(texts.get(index), separator);
    if (layout.header() != Layout.Header.AUTO || Columns.hasAll(row, layout.columns())) {
      return false;
    }
    return switch (HeaderWords.judgeUsual(row, fields(separator), isWhole())) {
      case HEADER -> false;
      case UNSURE -> throw unsureOfHeader(numbers.get(index), texts.get(index));
      case ROW -> true;
    };
  }

  private boolean looksLikeRow(int index, Separator separator, List<String> names) {
    List<String> fields = separator.splitUnquoting(texts.get(index));
    boolean prose = separator != Separator.TAB && String.join("", fields).contains(" ");
    return fields.size() == names.size() && !fields.contains("") && !prose;
  }

  private RuntimeException unsureOfHeader(int line, String text) {
    String advice =
        option.equals(NO_OPTIONS)
            ? "remove it if it is a header, or else put one with the usual names above it"
            : "say " + option + "-header yes or no";
    return lines.error(line, Messages.quote(text) + " may be a header or a row; " + advice);
  }

  private static @Nullable Separator excelSeparator(String line) {
    for (Separator separator : Separator.values()) {
      if (line.equalsIgnoreCase("sep=" + separator.character)) {
        return separator;
      }
    }
    return null;
  }
}
