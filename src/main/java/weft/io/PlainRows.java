package weft.io;

import java.nio.CharBuffer;

/**
 * A short cut past the rules for rows, for lines that give none of them anything to do: no quote,
 * brace, comment sign in front, blank round a field or control code, and just the expected fields.
 * It only finds the separators. Strings for such lines would be ten times the size of the file, and
 * the collector would take gigabytes to keep up with them.
 */
final class PlainRows {
  private final TextBuffer text;
  private final Separator separator;
  private final CharBuffer view;

  /** Field {@code i} lies between {@code borders[i]} and {@code borders[i + 1]}. */
  private final int[] borders;

  PlainRows(Lines chunk, Separator separator, int width) {
    this.text = chunk.text();
    this.separator = separator;
    this.view = CharBuffer.wrap(text.chars);
    this.borders = new int[width + 1];
  }

  /** Whether the next line is plain. It is not taken. */
  boolean look() {
    char[] chars = text.chars;
    int at = text.position;
    if (at == text.limit || Preview.startsComment(chars[at])) {
      return false;
    }
    borders[0] = at - 1;
    for (int field = 1; field < borders.length; field++) {
      int from = at;
      // A chunk ends with a line break, which stops this loop.
      while (chars[at] != separator.character && isOrdinary(chars[at])) {
        at++;
      }
      boolean isLast = field == borders.length - 1;
      boolean ends = isLast ? Lines.isBreak(chars[at]) : chars[at] == separator.character;
      boolean isBare =
          at == from ? separator != Separator.SPACE : chars[from] != ' ' && chars[at - 1] != ' ';
      if (!ends || !isBare) {
        return false;
      }
      borders[field] = at++;
    }
    return true;
  }

  /** The length of the line. */
  int length() {
    return borders[borders.length - 1] - text.position;
  }

  /** Valid until the next call. */
  CharBuffer field(int column) {
    return view.limit(borders[column + 1]).position(borders[column] + 1);
  }

  private static boolean isOrdinary(char c) {
    return c <= '~' ? c >= ' ' && c != '"' && c != '}' : Character.isLetterOrDigit(c);
  }
}
