package weft.io;

import java.util.ArrayList;
import java.util.List;

/** Finds columns by their names, whatever their case and punctuation. */
final class Columns {
  static final int MISSING = -1;

  private Columns() {}

  /** The column that has the earliest of the {@code usual} names, or {@link #MISSING}. */
  static int find(List<String> header, List<String> usual) {
    List<String> names = simplified(header);
    for (String name : usual) {
      if (names.contains(name)) {
        return names.indexOf(name);
      }
    }
    return MISSING;
  }

  /** All columns that have one of the {@code usual} names, in the order of those. */
  static List<Integer> findAll(List<String> header, List<String> usual) {
    List<String> names = simplified(header);
    List<Integer> found = new ArrayList<>();
    for (String name : usual) {
      if (names.contains(name)) {
        found.add(names.indexOf(name));
      }
    }
    return found;
  }

  /** Whether {@code header} has every name that the user chose, and the user chose some. */
  static boolean hasAll(List<String> header, List<String> chosen) {
    for (String name : chosen) {
      if (Numbers.isDigits(name) || named(header, name) == MISSING) {
        return false;
      }
    }
    return !chosen.isEmpty();
  }

  /** The column that the user chose by name or by position from 1, or {@link #MISSING}. */
  static int chosen(List<String> header, int width, String choice) {
    if (!Numbers.isDigits(choice)) {
      return named(header, choice);
    }
    double position = Numbers.parse(choice);
    return position >= 1 && position <= width ? (int) position - 1 : MISSING;
  }

  /** The columns that the user chose with the option that starts as {@code option} does. */
  static List<Integer> chosen(
      Places lines, String option, List<String> header, int width, List<String> choices) {
    List<Integer> columns = new ArrayList<>();
    for (String choice : choices) {
      columns.add(chosen(header, width, choice));
      if (columns.getLast() == MISSING) {
        throw lines.error(
            1, option + "-columns names " + Messages.quote(choice) + ", but no such column exists");
      }
    }
    return columns;
  }

  /** The columns that have a name. pandas leaves its index column without one. */
  static List<Integer> withNames(List<String> header, int width) {
    List<Integer> columns = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      if (header.isEmpty() || !header.get(column).isEmpty()) {
        columns.add(column);
      }
    }
    return columns;
  }

  /** A column as notes call it. */
  static String describe(List<String> header, int column) {
    return header.isEmpty() ? "column " + (column + 1) : Messages.quote(header.get(column));
  }

  static String list(List<String> header) {
    return Messages.quote(String.join(", ", header));
  }

  private static int named(List<String> header, String name) {
    return header.contains(name) ? header.indexOf(name) : find(header, List.of(simplified(name)));
  }

  private static List<String> simplified(List<String> header) {
    List<String> names = new ArrayList<>(header.size());
    for (String name : header) {
      // No name is this long, and a text can be very long.
      names.add(name.length() > 100 ? "" : simplified(name));
    }
    return names;
  }

  private static String simplified(String name) {
    StringBuilder letters = new StringBuilder();
    for (int i = 0; i < name.length(); i++) {
      if (Character.isLetterOrDigit(name.charAt(i))) {
        letters.append(Character.toLowerCase(name.charAt(i)));
      }
    }
    return letters.toString();
  }
}
