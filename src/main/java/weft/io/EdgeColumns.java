package weft.io;

import static weft.io.Columns.MISSING;

import java.util.ArrayList;
import java.util.List;

/**
 * Which of an edge list's columns hold what.
 *
 * @param weight {@link Columns#MISSING} if the edges have no weights
 */
record EdgeColumns(int width, int source, int target, int weight) {
  private static final List<String> SOURCES =
      spellings("source", "src", "from", "citing", "citingpaper", "start", "node1", "id1");
  private static final List<String> TARGETS =
      spellings(
          "target",
          "dst",
          "dest",
          "destination",
          "tgt",
          "to",
          "cited",
          "citedpaper",
          "end",
          "node2",
          "id2");
  private static final List<String> WEIGHTS = List.of("weight", "weights", "edgeweight");

  /** Source, target, weight and time. Wider rows without names are more likely something else. */
  private static final int WIDEST_UNNAMED = 4;

  static boolean isHeader(List<String> names, List<String> chosen) {
    return Columns.hasAll(names, chosen)
        || (Columns.find(names, SOURCES) != MISSING && Columns.find(names, TARGETS) != MISSING);
  }

  /** Settles the columns from the user's choice, else the header, else the first rows. */
  static EdgeColumns of(Places lines, Rows rows, List<Row> firstRows, NetworkFiles files) {
    List<String> header = rows.header();
    Row first = firstRows.getFirst();
    if (!header.isEmpty()) {
      return under(lines, header, files);
    }
    int width = Math.max(2, first.width());
    List<String> chosen = files.edgesLayout().columns();
    EdgeColumns columns;
    if (!chosen.isEmpty()) {
      columns = chosen(lines, header, width, chosen);

    } else if (width > WIDEST_UNNAMED) {
      throw lines.error(
          first.line(),
          Messages.quote(first.text())
              + " has "
              + width
              + " fields and no header names them. Say --adjacency for a node and its"
              + " neighbours, or --edges-columns 1,2 for an edge");
    } else {
      // Between spaces, a third word may be half of an id, so it is never silently ignored.
      boolean weighted = width > 2 && (rows.separator() == Separator.SPACE || counts(firstRows));
      int source = listsCitedFirst(files) ? 1 : 0;
      columns = new EdgeColumns(width, source, 1 - source, weighted ? 2 : MISSING);
    }
    return columns.weighedAs(files);
  }

  /** Settles named columns from the user's choice, else their names. */
  static EdgeColumns under(Places places, List<String> header, NetworkFiles files) {
    List<String> chosen = files.edgesLayout().columns();
    return (chosen.isEmpty()
            ? named(places, header)
            : chosen(places, header, header.size(), chosen))
        .weighedAs(files);
  }

  /** The columns under a header that has the usual names, or else starts with the two ids. */
  static EdgeColumns usual(List<String> header, int weight) {
    return isHeader(header, List.of())
        ? new EdgeColumns(
            header.size(), Columns.find(header, SOURCES), Columns.find(header, TARGETS), weight)
        : new EdgeColumns(header.size(), 0, 1, weight);
  }

  String describe(List<String> header) {
    int ignored = width - (weight == MISSING ? 2 : 3);
    return "edges from "
        + Columns.describe(header, source)
        + " to "
        + Columns.describe(header, target)
        + (weight == MISSING
            ? ", no weights"
            : ", weights in " + Columns.describe(header, weight) + " (--no-weights ignores them)")
        + (ignored > 0 ? ", " + Messages.count(ignored, "column") + " ignored" : "");
  }

  private EdgeColumns weighedAs(NetworkFiles files) {
    return files.useWeights() ? this : new EdgeColumns(width, source, target, MISSING);
  }

  /** Cora's and CiteSeer's files differ from other edge lists in nothing but their name. */
  private static boolean listsCitedFirst(NetworkFiles files) {
    String name = String.valueOf(files.edges());
    return name.endsWith(".cites") || name.endsWith(".cites.gz");
  }

  private static EdgeColumns chosen(
      Places lines, List<String> header, int width, List<String> chosen) {
    List<Integer> columns = new ArrayList<>();
    for (String choice : chosen) {
      int column = Columns.chosen(header, width, choice);
      if (column == MISSING || columns.contains(column)) {
        throw lines.error(
            1,
            "--edges-columns names " + Messages.quote(choice) + " twice, or no such column exists");
      }
      columns.add(column);
    }
    if (columns.size() != 2 && columns.size() != 3) {
      throw lines.error(1, "--edges-columns takes SOURCE,TARGET or SOURCE,TARGET,WEIGHT");
    }
    return new EdgeColumns(
        width, columns.get(0), columns.get(1), columns.size() == 3 ? columns.get(2) : MISSING);
  }

  private static EdgeColumns named(Places lines, List<String> header) {
    int weight = Columns.find(header, WEIGHTS);
    if (isHeader(header, List.of())) {
      return usual(header, weight);
    }
    List<Integer> others = Columns.withNames(header, header.size());
    others.remove(Integer.valueOf(weight));
    boolean startsWithIds =
        others.size() > 2
            && others.stream().limit(2).map(header::get).allMatch(HeaderWords::isNoun);
    if (others.size() != 2 && !startsWithIds) {
      throw lines.error(
          1,
          "which of " + Columns.list(header) + " hold the edge? Say --edges-columns SOURCE,TARGET");
    }
    return new EdgeColumns(header.size(), others.get(0), others.get(1), weight);
  }

  /** Whether the third column is meant to hold numbers, even if some are malformed. */
  private static boolean counts(List<Row> rows) {
    for (Row row : rows) {
      if (row.width() > 2 && Weights.resemblesOne(row.fields().get(2))) {
        return true;
      }
    }
    return false;
  }

  private static List<String> spellings(String... names) {
    List<String> spellings = new ArrayList<>();
    for (String name : names) {
      spellings.addAll(List.of(name, name + "id", name + "node", name + "nodeid"));
    }
    return List.copyOf(spellings);
  }
}
