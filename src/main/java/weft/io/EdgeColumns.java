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
  static EdgeColumns of(Lines lines, Rows rows, List<Row> firstRows, NetworkFiles files) {
    List<String> header = rows.header();
    Row first = firstRows.getFirst();
    int width = header.isEmpty() ? Math.max(2, first.width()) : header.size();
    List<String> chosen = files.edgesLayout().columns();
    EdgeColumns columns;
    if (!chosen.isEmpty()) {
      columns = chosen(lines, header, width, chosen);
    } else if (!header.isEmpty()) {
      columns = named(lines, header);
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
      columns = new EdgeColumns(width, 0, 1, weighted ? 2 : MISSING);
    }
    return files.useWeights()
        ? columns
        : new EdgeColumns(width, columns.source, columns.target, MISSING);
  }

  /** The columns under a header that has the usual names. */
  static EdgeColumns usual(List<String> header, int weight) {
    return new EdgeColumns(
        header.size(), Columns.find(header, SOURCES), Columns.find(header, TARGETS), weight);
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

  private static EdgeColumns chosen(
      Lines lines, List<String> header, int width, List<String> chosen) {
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

  private static EdgeColumns named(Lines lines, List<String> header) {
    int weight = Columns.find(header, WEIGHTS);
    if (isHeader(header, List.of())) {
      return usual(header, weight);
    }
    List<Integer> others = Columns.withNames(header, header.size());
    others.remove(Integer.valueOf(weight));
    if (others.size() != 2) {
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
