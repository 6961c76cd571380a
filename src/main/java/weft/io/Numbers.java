package weft.io;

/** The syntax of numbers in files, which is narrower than Java's. */
final class Numbers {
  /** Below 10^15 a whole number and a power of ten are exact, so their quotient rounds rightly. */
  private static final int EXACT_DIGITS = 15;

  private Numbers() {}

  static boolean isDigits(String text) {
    return !text.isEmpty() && consistsOf(text, "");
  }

  /** Whether {@code text} has only ASCII digits and characters from {@code others}. */
  static boolean consistsOf(String text, String others) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if ((c < '0' || c > '9') && others.indexOf(c) < 0) {
        return false;
      }
    }
    return true;
  }

  /** The value of a decimal number such as {@code 1}, {@code .5} or {@code 1e-3}, or else NaN. */
  static double parse(CharSequence text) {
    boolean negative = !text.isEmpty() && text.charAt(0) == '-';
    long whole = 0;
    long scale = 0;
    int digits = 0;
    for (int i = negative ? 1 : 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= '0' && c <= '9' && ++digits <= EXACT_DIGITS) {
        whole = 10 * whole + (c - '0');
        scale *= 10;
      } else if (c == '.' && scale == 0) {
        scale = 1;
      } else {
        return parseAny(text.toString());
      }
    }
    double size = digits == 0 ? Double.NaN : (double) whole / Math.max(1, scale);
    return negative ? -size : size;
  }

  private static double parseAny(String text) {
    try {
      return consistsOf(text, "+-.eE") ? Double.parseDouble(text) : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
