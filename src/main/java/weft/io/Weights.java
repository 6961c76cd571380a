package weft.io;

import java.util.Locale;
import java.util.Set;

/** Reads the weights of one edge list. */
final class Weights {
  private static final Set<String> NOT_FINITE =
      Set.of("nan", "inf", "-inf", "infinity", "-infinity");
  private static final String NETWORKX_KEY = "'weight':";

  private final Lines lines;
  private final Decimals decimals;

  Weights(Lines lines, Separator separator) {
    this.lines = lines;
    this.decimals = new Decimals(lines, separator, "weights");
  }

  /** Whether {@code field} is a weight or a failed attempt at one, rather than a word or a date. */
  static boolean resemblesOne(String field) {
    String text = field.toLowerCase(Locale.ROOT).replace(',', '.');
    try {
      Double.parseDouble(text);
      return true;
    } catch (NumberFormatException e) {
      return NOT_FINITE.contains(text);
    }
  }

  /** Where the attributes start in NetworkX's {@code u v {'weight': 2.0}}, or -1. */
  static int networkxAttributes(String line) {
    if (!line.endsWith("}")) {
      return -1;
    }
    int start = line.indexOf("{'");
    return start < 0 && line.endsWith("{}") ? line.length() - 2 : start;
  }

  /** The weight among NetworkX's attributes, where a missing one means 1. */
  static String networkxWeight(String attributes) {
    int key = attributes.indexOf(NETWORKX_KEY);
    if (key < 0) {
      return "1";
    }
    int comma = attributes.indexOf(',', key);
    int end = comma < 0 ? attributes.length() - 1 : comma;
    return attributes.substring(key + NETWORKX_KEY.length(), end).strip();
  }

  /** For forms that have neither a header nor decimal commas. */
  static double parse(String text, Places places, int place) {
    double weight = Numbers.parse(text);
    if (isValid(weight)) {
      return weight;
    }
    throw places.error(
        place,
        "the weight "
            + Messages.quote(text)
            + " is not a finite number from 0 up; see --no-weights");
  }

  /** As {@link Decimals#join}. */
  boolean join(Weights chunk) {
    return decimals.join(chunk.decimals);
  }

  static boolean isValid(double weight) {
    return weight >= 0 && Double.isFinite(weight);
  }

  /** The number in a field, which may not be {@link #isValid valid}. */
  double read(CharSequence field, int line) {
    return decimals.parse(field, line);
  }

  double parse(Row row, int column) {
    String text = row.fields().get(column);
    double weight = read(text, row.line());
    if (isValid(weight)) {
      return weight;
    }
    throw lines.error(
        row.line(),
        "the weight "
            + Messages.quote(text)
            + " in "
            + Messages.quote(row.text())
            + " is not a finite number from 0 up; see --no-weights and --edges-header");
  }
}
