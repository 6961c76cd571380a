package weft.io;

/** Reads the numbers of one file. Between semicolons they may have decimal commas. */
final class Decimals {
  private final Lines lines;
  private final String noun;
  private final boolean allowsComma;
  private boolean sawComma;
  private boolean sawPoint;

  Decimals(Lines lines, Separator separator, String noun) {
    this.lines = lines;
    this.noun = noun;
    this.allowsComma = separator == Separator.SEMICOLON;
  }

  float finite(String text, Row row) {
    float value = (float) parse(text, row.line());
    if (!Float.isFinite(value)) {
      throw lines.error(
          row.line(),
          "the value "
              + Messages.quote(text)
              + " in "
              + Messages.quote(row.text())
              + " is not a finite float32");
    }
    return value == 0 ? 0 : value;
  }

  /** Takes over what a later chunk saw, unless the two would mix points and commas. */
  boolean join(Decimals chunk) {
    if ((sawComma && chunk.sawPoint) || (sawPoint && chunk.sawComma)) {
      return false;
    }
    sawComma |= chunk.sawComma;
    sawPoint |= chunk.sawPoint;
    return true;
  }

  /** The value of {@code text}, or NaN. */
  double parse(CharSequence field, int line) {
    if (!allowsComma) {
      return Numbers.parse(field);
    }
    String text = field.toString();
    sawComma |= text.indexOf(',') >= 0;
    sawPoint |= text.indexOf('.') >= 0;
    if (sawComma && sawPoint) {
      throw lines.error(
          line, "the " + noun + " mix decimal points and commas, as in " + Messages.quote(text));
    }
    return Numbers.parse(sawComma ? text.replace(',', '.') : text);
  }
}
