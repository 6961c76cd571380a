package weft.io;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Lines of a token and its values, perhaps under a header of their count and width. */
final class TextVectors implements VectorRecords {
  private static final Pattern HEADER = Pattern.compile("(\\d{1,9})[ \\t]+(\\d{1,9})");
  private static final Pattern NOT_FINITE = Pattern.compile("(?i)[+-]?(nan|inf|infinity)");
  private static final int NO_HEADER = -1;

  private final Lines lines;
  private final int promised;
  private final int width;
  private int count;
  private String line = "";

  TextVectors(Lines lines) {
    this.lines = lines;
    String first = lines.peek(0);
    for (; first != null && first.trim().isEmpty(); first = lines.peek(0)) {
      lines.next();
    }
    if (first == null) {
      throw lines.holdsNo("word vectors");
    }
    Matcher header = HEADER.matcher(first.stripTrailing());
    if (header.matches()) {
      lines.next();
      promised = Integer.parseInt(header.group(1));
      width = Integer.parseInt(header.group(2));
    } else {
      promised = NO_HEADER;
      width = trailingNumbers(first);
    }
    if (width == 0) {
      throw lines.holdsNo("word vectors");
    }
  }

  /** Whether the lines start with two counts, and go on with more than an id and one value. */
  static boolean isHeaded(Lines lines) {
    String first = lines.peek(0);
    String second = first != null && HEADER.matcher(first.strip()).matches() ? lines.peek(1) : null;
    return second != null && trailingNumbers(second) > 1;
  }

  /** The fields at the end of a line that are values. The first field is a token in any case. */
  static int trailingNumbers(String line) {
    int numbers = 0;
    for (int end = skipBlanksBack(line, line.length()); end > 0; numbers++) {
      int start = skipFieldBack(line, end);
      String field = line.substring(start, end);
      if (start == 0 || !(isNumber(field) || NOT_FINITE.matcher(field).matches())) {
        break;
      }
      end = skipBlanksBack(line, start);
    }
    return numbers;
  }

  @Override
  public String form() {
    return promised == NO_HEADER ? "GloVe text" : "word2vec text";
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public @Nullable String next() {
    for (String next; (next = lines.next()) != null; ) {
      line = next;
      int fields = countFields(line);
      if (fields > 0) {
        count++;
        return token(fields);
      }
    }
    if (count == 0) {
      throw lines.holdsNo("word vectors");
    }
    if (promised != NO_HEADER && promised != count) {
      throw lines.error(
          lines.number(),
          "the file ends after %s, but its header says %s"
              .formatted(Messages.count(count, "vector"), promised));
    }
    return null;
  }

  @Override
  public void values(float[] out) {
    for (int column = width - 1, end = line.length(); column >= 0; column--) {
      end = skipBlanksBack(line, end);
      int start = skipFieldBack(line, end);
      String field = line.substring(start, end);
      out[column] = (float) Numbers.parse(field);
      if (!Float.isFinite(out[column])) {
        throw lines.error(lines.number(), Messages.quote(field) + " is not a finite number");
      }
      end = start;
    }
  }

  @Override
  public String where() {
    return lines.where(lines.number());
  }

  @Override
  public String sha256() {
    return lines.sha256();
  }

  @Override
  public void close() {
    lines.close();
  }

  /** All that comes before the last {@link #width} fields, be it blank or several fields. */
  private String token(int fields) {
    if (fields < width || (fields == width && line.charAt(0) > ' ')) {
      throw ragged(fields);
    }
    int tokenEnd = 0;
    for (int field = width; field < fields; field++) {
      tokenEnd = skipField(tokenEnd);
    }
    if (fields > width + 1 && endsInAValue(tokenEnd)) {
      throw ragged(fields);
    }
    // Every spelling of NaN and infinity has this letter, and no number does.
    if (line.indexOf('n', tokenEnd) >= 0 || line.indexOf('N', tokenEnd) >= 0) {
      values(new float[width]);
    }
    return line.substring(0, tokenEnd).trim();
  }

  /** Tells a value too many from a token such as "route 66" before values with decimals. */
  private boolean endsInAValue(int tokenEnd) {
    String last = line.substring(skipFieldBack(line, tokenEnd), tokenEnd);
    return isNumber(last) && (!Numbers.isDigits(last) || line.indexOf('.', tokenEnd) < 0);
  }

  private RuntimeException ragged(int fields) {
    return lines.error(
        lines.number(),
        "expected a token and %s, not %s: %s"
            .formatted(Messages.count(width, "value"), fields - 1, Messages.quote(line)));
  }

  /** Without a branch, since it sees every character of a file of gigabytes. */
  private static int countFields(String line) {
    int fields = 0;
    for (int i = 0, wasBlank = 1; i < line.length(); i++) {
      int blank = (line.charAt(i) - ' ' - 1) >>> 31;
      fields += wasBlank & ~blank;
      wasBlank = blank;
    }
    return fields;
  }

  private static boolean isNumber(String field) {
    return !Double.isNaN(Numbers.parse(field));
  }

  /** The end of the next field, which the line must have. */
  private int skipField(int from) {
    int at = from;
    while (line.charAt(at) <= ' ') {
      at++;
    }
    while (at < line.length() && line.charAt(at) > ' ') {
      at++;
    }
    return at;
  }

  private static int skipBlanksBack(String line, int end) {
    int at = end;
    while (at > 0 && line.charAt(at - 1) <= ' ') {
      at--;
    }
    return at;
  }

  private static int skipFieldBack(String line, int end) {
    int at = end;
    while (at > 0 && line.charAt(at - 1) > ' ') {
      at--;
    }
    return at;
  }
}
