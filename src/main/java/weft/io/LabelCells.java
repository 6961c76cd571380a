package weft.io;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a label column is called, and when one of its cells holds several labels. */
final class LabelCells {
  private static final List<String> PLURALS =
      List.of("labels", "classes", "categories", "groups", "topics", "tags");

  /** The usual names of the label column, the likeliest first. */
  static final List<String> NAMES =
      Stream.concat(
              Stream.of(
                  "label",
                  "class",
                  "classlabel",
                  "category",
                  "target",
                  "group",
                  "topic",
                  "community",
                  "tag"),
              PLURALS.stream())
          .toList();

  /** A longer cell is left whole, to be refused as a name. */
  private static final int LONGEST_LIST = 1 << 20;

  private static final Pattern WHOLE_NUMBERS = Pattern.compile("\\d++(?:[ ,;|]++\\d++)++");
  private static final Pattern LIST_ITEM = Pattern.compile("'([^']*)'|\"([^\"]*)\"|([^, ]+)");

  private LabelCells() {}

  static boolean isPlural(String name) {
    return Columns.find(List.of(name), PLURALS) != Columns.MISSING;
  }

  /**
   * A cell is one name, unless it is whole numbers, a list in brackets, or under a plural name.
   * Names may be empty.
   */
  static List<String> split(String cell, boolean plural) {
    if (cell.length() > LONGEST_LIST) {
      return List.of(cell);
    }
    if (cell.startsWith("[") && cell.endsWith("]")) {
      List<String> items = new ArrayList<>();
      for (Matcher item = LIST_ITEM.matcher(cell).region(1, cell.length() - 1); item.find(); ) {
        items.add(item.group(item.start(1) >= 0 ? 1 : item.start(2) >= 0 ? 2 : 3).strip());
      }
      return items;
    }
    if (!Numbers.isDigits(cell) && WHOLE_NUMBERS.matcher(cell).matches()) {
      return List.of(cell.split("[ ,;|]+"));
    }
    return plural ? Stream.of(cell.split("[,;|]")).map(String::strip).toList() : List.of(cell);
  }
}
