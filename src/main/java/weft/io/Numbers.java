package weft.io;

/** The syntax of numbers in files, which is narrower than Java's. */
final class Numbers {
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
  static double parse(String text) {
    try {
      return consistsOf(text, "+-.eE") ? Double.parseDouble(text) : Double.NaN;
    } catch (NumberFormatException e) {
      return Double.NaN;
    }
  }
}
