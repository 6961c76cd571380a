package weft.core;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Amounts of memory as people write them, in powers of 1,024 like {@code free} and {@code
 * nvidia-smi}.
 */
public final class Bytes {
  private static final String UNITS = "KMGT";
  private static final Pattern SIZE =
      Pattern.compile("([0-9]{1,9}(?:\\.[0-9]+)?) ?([KMGT])(?:I?B)?");

  private Bytes() {}

  /** Such as {@code 1.5 GiB}. */
  public static String text(long bytes) {
    double amount = bytes / 1024.0;
    int unit = 0;
    for (; amount >= 1024 && unit < UNITS.length() - 1; unit++) {
      amount /= 1024;
    }
    return String.format(Locale.ROOT, "%.1f %ciB", amount, UNITS.charAt(unit));
  }

  /** Reads {@code 8G}, {@code 1.5 GiB} and the like, as the value of an option. */
  public static long parse(String option, String text) {
    Matcher size = SIZE.matcher(text.toUpperCase(Locale.ROOT));
    WeftException.require(
        size.matches(), "%s must be a size such as 8G or 500M, not '%s'", option, text);
    return (long)
        (Double.parseDouble(size.group(1)) * Math.pow(1024, 1 + UNITS.indexOf(size.group(2))));
  }
}
