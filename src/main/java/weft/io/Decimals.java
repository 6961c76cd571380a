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

  /** The value of {@code text}, or NaN. */
  double parse(String text, int line) {
    if (allowsComma) {
      sawComma |= text.indexOf(',') >= 0;
      sawPoint |= text.indexOf('.') >= 0;
      if (sawComma && sawPoint) {
        throw lines.error(
            line, "the " + noun + " mix decimal points and commas, as in " + Messages.quote(text));
      }
    }
    return Numbers.parse(sawComma ? text.replace(',', '.') : text);
  }
}
