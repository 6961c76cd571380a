package weft.io;

import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * How a delimited file of edges is laid out, as its first lines and the user tell.
 *
 * @param adjacency each row is a node and its neighbours
 */
record EdgeShape(Preview.Shape start, boolean adjacency) {
  private static final int LEAST_ROWS = 3;

  /** Edges with a missing weight or time have two lengths, and adjacency lists have many. */
  private static final int LEAST_LENGTHS = 3;

  static EdgeShape of(Lines lines, NetworkFiles files) {
    Layout layout = files.edgesLayout();
    Preview preview = new Preview(lines, layout, "--edges", true);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("edges");
    }
    if (preview.texts().getFirst().startsWith("{\"")) {
      throw lines.error(preview.firstLine(), "edges are not read from JSON; give two ids a line");
    }
    Preview.Shape known =
        preview.findHeader(
            Preview.SEPARATORS, names -> EdgeColumns.isHeader(names, layout.columns()));
    if (known != null) {
      return new EdgeShape(known, files.adjacency());
    }
    boolean isOpen = layout.columns().isEmpty() && layout.header() != Layout.Header.YES;
    Separator held = Objects.requireNonNullElse(preview.stated(), preview.firstHeld());
    boolean adjacency = files.adjacency() || (isOpen && listsNeighbours(preview.fields(held)));
    Separator separator =
        adjacency ? held : Objects.requireNonNullElse(preview.stated(), preview.likeliest());
    Preview.Shape start = preview.withUnusualHeader(separator);
    boolean guessesColumns = isOpen && !adjacency && !start.hasHeader() && files.useWeights();
    if (guessesColumns && mayListNeighbours(preview.fields(separator), preview.isWhole())) {
      throw lines.error(
          preview.firstLine(),
          Messages.quote(preview.texts().getFirst())
              + " may be an edge, or a node and its neighbours. Say --adjacency, or"
              + " --edges-columns 1,2,3 for an edge and its weight, or 1,2 for an edge alone");
    }
    return new EdgeShape(start, adjacency);
  }

  /** Rows of many lengths, one for each node, and nothing in them but numbered ids. */
  private static boolean listsNeighbours(List<List<String>> rows) {
    Set<Integer> lengths = new HashSet<>();
    for (List<String> row : rows) {
      lengths.add(row.size());
      if (!row.stream().allMatch(Numbers::isDigits)) {
        return false;
      }
    }
    return lengths.size() >= LEAST_LENGTHS && column(rows, 0).size() == rows.size();
  }

  /** One row for each node, and a third column that is much like the second. */
  private static boolean mayListNeighbours(List<List<String>> rows, boolean areAll) {
    if (rows.size() < LEAST_ROWS
        || rows.stream().anyMatch(row -> row.size() < 3)
        || column(rows, 0).size() < rows.size()) {
      return false;
    }
    Set<String> ids = column(rows, 0);
    ids.addAll(column(rows, 1));
    Set<String> thirds = column(rows, 2);
    boolean allHaveRows = column(rows, 0).equals(ids) && ids.containsAll(thirds);
    if (areAll && !allHaveRows && thirds.stream().allMatch(Weights::resemblesOne)) {
      return false;
    }
    long echoes = rows.stream().filter(row -> row.indexOf(row.get(2)) < 2).count();
    double largest = largest(thirds);
    return 4 * echoes < rows.size()
        && 2 * thirds.size() > column(rows, 1).size()
        && HeaderWords.looks(ids).containsAll(HeaderWords.looks(thirds))
        && largest <= 4 * largest(ids)
        && 4 * largest >= largest(column(rows, 1));
  }

  private static Set<String> column(List<List<String>> rows, int column) {
    return rows.stream().map(row -> row.get(column)).collect(Collectors.toCollection(HashSet::new));
  }

  private static double largest(Set<String> fields) {
    return fields.stream().filter(Numbers::isDigits).mapToDouble(Numbers::parse).max().orElse(0);
  }
}
