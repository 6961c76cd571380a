package weft.io;

import java.util.List;

/**
 * One record of a delimited file.
 *
 * @param line the number of the line on which it starts
 * @param text that line as it stands in the file
 */
record Row(int line, String text, List<String> fields) {
  /** The number of fields up to the last one that is not empty. */
  int width() {
    int width = fields.size();
    while (width > 0 && fields.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /** Whether the row has {@code width} fields, and beyond them only empty ones. */
  boolean fits(int width) {
    return fields.size() >= width && width() <= width;
  }

  /** Why the row does not {@link #fits fit}. */
  String misfit(int width) {
    int found = fields.size() < width ? fields.size() : width();
    return "expected " + width + " fields but found " + found + " in " + Messages.quote(text);
  }
}
