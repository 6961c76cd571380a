package weft.method;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import weft.core.WeftException;

/**
 * One setting of a method, defined once for the command line, the listing and the model.
 *
 * @param name as the option has it, without the dashes
 * @param parser refuses a value that is malformed or out of range
 */
public record Setting<T>(String name, T fallback, String description, Function<String, T> parser) {
  public static final int MOST_DIMENSIONS = 1024;

  public static Setting<Integer> dim(int fallback) {
    return whole("dim", fallback, 1, MOST_DIMENSIONS, "The length of a vector.");
  }

  public static Setting<Integer> whole(
      String name, int fallback, int least, int most, String description) {
    return new Setting<>(
        name,
        fallback,
        description,
        text -> {
          WeftException.require(
              text.matches("[+-]?[0-9]{1,18}"),
              "--%s must be a whole number, not '%s'",
              name,
              text);
          WeftException.requireRange("--" + name, Long.parseLong(text), least, most);
          return Integer.parseInt(text);
        });
  }

  public static Setting<Double> real(
      String name, double fallback, double least, double most, String description) {
    return new Setting<>(
        name,
        fallback,
        description,
        text -> {
          boolean isNumber = text.matches("[+-]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][+-]?[0-9]+)?");
          double value = isNumber ? Double.parseDouble(text) : Double.NaN;
          WeftException.require(
              value >= least && value <= most,
              "--%s must be a number from %s to %s, not '%s'",
              name,
              least,
              most,
              text);
          return value;
        });
  }

  public static <E extends Enum<E>> Setting<E> choice(String name, E fallback, String description) {
    List<E> values = List.of(fallback.getDeclaringClass().getEnumConstants());
    return new Setting<>(
        name,
        fallback,
        description,
        text -> {
          List<String> names = values.stream().map(value -> plain(value).toString()).toList();
          int index = names.indexOf(text.toLowerCase(Locale.ROOT));
          WeftException.require(
              index >= 0, "--%s must be one of %s, not '%s'", name, String.join(", ", names), text);
          return values.get(index);
        });
  }

  @SafeVarargs
  public static List<Setting<?>> join(List<Setting<?>>... groups) {
    List<Setting<?>> all = new ArrayList<>();
    for (List<Setting<?>> group : groups) {
      all.addAll(group);
    }
    return List.copyOf(all);
  }

  /** A value as people and JSON see it. Its text parses back to the value. */
  public static Object plain(Object value) {
    return value instanceof Enum<?> choice
        ? choice.name().toLowerCase(Locale.ROOT).replace('_', '-')
        : value;
  }
}
