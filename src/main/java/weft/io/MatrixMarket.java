package weft.io;

import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.core.WeftException;
import weft.network.GraphBuilder;

/** The entries of a square, sparse Matrix Market file as edges. The ids are its indices, from 1. */
final class MatrixMarket {
  private static final Pattern BANNER = Pattern.compile("(?i)\\s*%{1,2}MatrixMarket\\b");
  private static final Pattern KIND =
      Pattern.compile(
          "(?i)\\s+matrix\\s+coordinate\\s+(pattern|real|double|(?:unsigned-)?integer)\\s+(general|symmetric)\\s*");

  /** Unused nodes take no room in the file, so a wrong size could ask for any amount of memory. */
  private static final long SPARE_NODES = 100_000;

  private static final long NODES_PER_ENTRY = 100;
  private static final int LONGEST_ENTRY = 1024;

  private final Lines lines;
  private final NetworkFiles files;
  private final EdgeSink edges;
  private String line = "";

  MatrixMarket(Lines lines, NetworkFiles files, EdgeSink edges) {
    this.lines = lines;
    this.files = files;
    this.edges = edges;
  }

  static boolean begins(Lines lines) {
    String first = lines.peek(0);
    return first != null && isBanner(first);
  }

  static boolean isBanner(String line) {
    return BANNER.matcher(line).lookingAt();
  }

  /** Gives the words that say how the file was read. */
  String read() {
    line = Objects.requireNonNull(lines.next());
    Matcher kind = KIND.matcher(BANNER.matcher(line).replaceFirst(""));
    require(
        kind.matches(),
        "expected a coordinate matrix, real, integer or pattern, general or symmetric");
    require(
        !files.adjacency() && files.edgesLayout().equals(Layout.DETECT),
        "Matrix Market takes no layout options");
    boolean hasValues = !kind.group(1).equalsIgnoreCase("pattern");
    boolean symmetric = kind.group(2).equalsIgnoreCase("symmetric");
    List<String> size = nextFields();
    require(size.size() == 3, "expected the counts of rows, columns and entries");
    int nodes = number(size.get(0), Integer.MAX_VALUE);
    require(number(size.get(1), Integer.MAX_VALUE) == nodes, "a graph's matrix must be square");
    int entries = number(size.get(2), GraphBuilder.MOST_EDGES);
    require(nodes <= SPARE_NODES + NODES_PER_ENTRY * entries, "too many nodes for so few entries");
    int sizeLine = lines.number();
    readEntries(entries, nodes, hasValues, symmetric && files.directed());
    for (int node = 0; node < nodes; node++) {
      edges.addNode(Integer.toString(node + 1), sizeLine, "");
    }
    return "Matrix Market, %s; %sedges from row to column with ids from 1, %s"
        .formatted(
            symmetric ? "symmetric" : "general",
            EdgeForms.direction(files),
            hasValues && files.useWeights()
                ? "weights in column 3 (--no-weights ignores them)"
                : "no weights");
  }

  private void readEntries(int entries, int nodes, boolean hasValues, boolean mirrored) {
    int count = 0;
    for (List<String> fields = nextFields(); !fields.isEmpty(); fields = nextFields()) {
      require(count++ < entries, "there are more entries than the size line says");
      require(
          fields.size() == (hasValues ? 3 : 2),
          hasValues ? "expected a row, a column and a value" : "expected a row and a column");
      String row = Integer.toString(number(fields.get(0), nodes));
      String column = Integer.toString(number(fields.get(1), nodes));
      double weight =
          hasValues && files.useWeights()
              ? Weights.parse(fields.get(2), lines, lines.number())
              : EdgeSink.NO_WEIGHT;
      edges.add(row, column, weight, lines.number(), line);
      if (mirrored && weight != 0 && !row.equals(column)) {
        edges.add(column, row, weight, lines.number(), line);
      }
    }
    if (count < entries) {
      throw lines.error(
          lines.number(),
          "the file is cut off: its size line says " + entries + " entries, and it has " + count);
    }
  }

  /** Those of the next line that is no comment; none after the last. */
  private List<String> nextFields() {
    for (String next; (next = lines.next()) != null; ) {
      if (!next.isBlank() && !Preview.isComment(next)) {
        line = next;
        require(line.length() <= LONGEST_ENTRY, "the line is longer than the format allows");
        return Separator.SPACE.split(line.replace('\t', ' '));
      }
    }
    return List.of();
  }

  private int number(String field, int most) {
    double value = Numbers.isDigits(field) ? Numbers.parse(field) : 0;
    if (value < 1 || value > most) {
      throw error("expected whole numbers from 1 to " + most);
    }
    return (int) value;
  }

  private void require(boolean condition, String cause) {
    if (!condition) {
      throw error(cause);
    }
  }

  private WeftException error(String cause) {
    return lines.error(lines.number(), Messages.quote(line) + ": " + cause);
  }
}
