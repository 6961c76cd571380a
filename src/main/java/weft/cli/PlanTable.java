package weft.cli;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.tomlj.Toml;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseResult;
import org.tomlj.TomlPosition;
import org.tomlj.TomlTable;
import picocli.CommandLine.ParameterException;
import weft.core.WeftException;
import weft.io.Messages;

/** One table of a plan's TOML, whose errors name the file, the line and the key. */
record PlanTable(Path file, int line, TomlTable table) {
  private static final long MOST_BYTES = 1 << 22;

  static PlanTable read(Path file) {
    TomlParseResult parsed;
    try {
      WeftException.require(Files.size(file) <= MOST_BYTES, "%s: is too large for a plan", file);
      // Windows editors start UTF-8 with a byte-order mark.
      parsed = Toml.parse(Files.readString(file).replaceFirst("^\uFEFF", ""));
    } catch (CharacterCodingException e) {
      throw new WeftException(file + ": is not UTF-8, which TOML must be", e);
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
    if (parsed.hasErrors()) {
      TomlParseError first = parsed.errors().getFirst();
      throw new WeftException(file + ":" + first.position().line() + ": " + first.getMessage());
    }
    return new PlanTable(file, 1, parsed);
  }

  boolean has(String key) {
    return table.contains(List.of(key));
  }

  void allowOnly(String... keys) {
    for (String key : table.keySet()) {
      require(List.of(keys).contains(key), key, "choose from " + String.join(", ", keys));
    }
  }

  /** Those that are written as {@code [[key]]}, of which there must be one. */
  List<PlanTable> tables(String key) {
    if (!(table.get(List.of(key)) instanceof TomlArray array)
        || array.isEmpty()
        || !array.toList().stream().allMatch(TomlTable.class::isInstance)) {
      throw error(key, "the plan needs a table that starts with [[" + key + "]]");
    }
    return IntStream.range(0, array.size())
        .mapToObj(at -> new PlanTable(file, array.inputPositionOf(at).line(), array.getTable(at)))
        .toList();
  }

  String text(String key) {
    require(has(key), key, "it is missing from this table");
    require(!(table.get(List.of(key)) instanceof TomlArray), key, "it takes one value");
    return values(key).getFirst();
  }

  List<Long> wholeNumbers(String key, long fallback) {
    List<String> values = has(key) ? values(key) : List.of(Long.toString(fallback));
    require(
        values.stream().allMatch(value -> value.matches("-?\\d{1,18}")),
        key,
        "it takes whole numbers");
    return values.stream().map(Long::valueOf).toList();
  }

  /** Whether a filter, which may be absent, lets the value through. */
  boolean admits(String key, String value) {
    return !has(key) || values(key).contains(value);
  }

  void requireAmong(String key, List<String> known) {
    for (String value : has(key) ? values(key) : List.<String>of()) {
      require(
          known.contains(value),
          key,
          "the plan has no " + Messages.quote(value) + "; it has " + String.join(", ", known));
    }
  }

  /** The other keys than those, with a list as the command line takes it. */
  Map<String, String> options(String... skipped) {
    Map<String, String> options = new LinkedHashMap<>();
    for (String key : otherKeys(skipped)) {
      require(values(key).size() == 1 || key.endsWith("-columns"), key, "it takes one value");
      options.put(key, String.join(",", values(key)));
    }
    return options;
  }

  /** Every combination of the values of the other keys than those. */
  List<Map<String, String>> grid(String... skipped) {
    List<Map<String, String>> grid = List.of(Map.of());
    for (String key : otherKeys(skipped)) {
      List<String> values = values(key);
      require(
          (long) grid.size() * values.size() <= PlanFile.MOST_RUNS, key, "the grid is too large");
      List<Map<String, String>> wider = new ArrayList<>();
      for (Map<String, String> point : grid) {
        for (String value : values) {
          wider.add(new LinkedHashMap<>(point));
          wider.getLast().put(key, value);
        }
      }
      grid = wider;
    }
    return grid;
  }

  /** Puts this table's place before a complaint about its options. */
  <T> T explained(Supplier<T> step) {
    try {
      return step.get();
    } catch (WeftException | ParameterException e) {
      throw new WeftException(file + ":" + line + ": " + e.getMessage(), e);
    }
  }

  void require(boolean condition, String key, String cause) {
    if (!condition) {
      throw error(key, cause);
    }
  }

  WeftException error(String key, String cause) {
    TomlPosition position = table.inputPositionOf(List.of(key));
    return new WeftException(
        file
            + ":"
            + (position == null ? line : position.line())
            + ": "
            + Messages.quote(key)
            + ": "
            + cause);
  }

  private List<String> otherKeys(String... skipped) {
    return table.keySet().stream().filter(key -> !List.of(skipped).contains(key)).toList();
  }

  private List<String> values(String key) {
    Object value = Objects.requireNonNull(table.get(List.of(key)));
    List<Object> values = value instanceof TomlArray array ? array.toList() : List.of(value);
    require(
        !values.isEmpty()
            && values.stream()
                .noneMatch(one -> one instanceof TomlTable || one instanceof TomlArray),
        key,
        "it takes a value, or a list of values");
    return values.stream().map(Object::toString).distinct().toList();
  }
}
