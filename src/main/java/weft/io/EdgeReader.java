package weft.io;

import java.util.List;
import java.util.Objects;
import weft.core.WeftException;
import weft.network.Graph;
import weft.network.GraphBuilder;

/** Reads a delimited edge list into a graph. */
final class EdgeReader {
  private static final int ROWS_THAT_SETTLE_COLUMNS = 50;
  private static final double NO_WEIGHT = -1;

  private final Lines lines;
  private final NodeIds ids;
  private final IdMatch match;
  private final GraphBuilder builder;
  private final IntList lineOfEdge = new IntList();
  private final Tally comments = new Tally();
  private final Tally selfLoops = new Tally();
  private final Tally weightless = new Tally();
  private int firstCommentLikeRow;

  private EdgeReader(Lines lines, NodeIds ids, IdMatch match, boolean directed) {
    this.lines = lines;
    this.ids = ids;
    this.match = match;
    this.builder = new GraphBuilder(directed);
  }

  /** The graph over {@code ids}, which gains the ids that only edges name. */
  static Graph read(
      Lines lines, NetworkFiles files, NodeIds ids, IdMatch match, List<String> notes) {
    return new EdgeReader(lines, ids, match, files.directed()).read(files, notes);
  }

  private Graph read(NetworkFiles files, List<String> notes) {
    Rows rows = new Rows(lines, shape(files.edgesLayout(), files.adjacency()), this::fields);
    String content = files.adjacency() ? readAdjacency(rows, files) : readEdges(rows, files);
    refuseIdsLostAsComments();
    Graph graph = builder.build(ids.size());

    String direction = graph.directed() ? "directed " : "undirected ";
    notes.add(lines.path() + ": " + rows.describe() + "; " + direction + content);
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
    selfLoops.report(notes, lines, "dropped", "self-loop");
    weightless.report(notes, lines, "dropped", "zero-weight edge");
    reportRepeats(graph, notes);
    return graph;
  }

  /** Gives the words that say how the rows were read. */
  private String readEdges(Rows rows, NetworkFiles files) {
    List<Row> firstRows = rows.take(ROWS_THAT_SETTLE_COLUMNS);
    if (firstRows.isEmpty()) {
      throw lines.holdsNo("edges");
    }
    EdgeColumns columns = EdgeColumns.of(lines, rows, firstRows, files);
    Weights weights = new Weights(lines, rows.separator());
    for (Row row : firstRows) {
      add(row, columns, weights);
    }
    for (Row row; (row = rows.next()) != null; ) {
      add(row, columns, weights);
    }
    return columns.describe(rows.header());
  }

  /** A node alone on its row has no edges. */
  private String readAdjacency(Rows rows, NetworkFiles files) {
    WeftException.require(
        files.edgesLayout().columns().isEmpty(), "--adjacency takes no --edges-columns");
    for (Row row; (row = rows.next()) != null; ) {
      int source = node(row, 0);
      for (int column = 1, width = row.width(); column < width; column++) {
        link(source, node(row, column), NO_WEIGHT, row);
      }
    }
    if (builder.size() == 0) {
      throw lines.holdsNo("edges");
    }
    return "edges from each row's first id to its others";
  }

  private Preview.Shape shape(Layout layout, boolean adjacency) {
    Preview preview = new Preview(lines, layout, "--edges", true);
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("edges");
    }
    if (preview.texts().getFirst().startsWith("{\"")) {
      throw lines.error(preview.firstLine(), "edges are not read from JSON; give two ids a line");
    }
    Preview.Shape shape =
        preview.findHeader(
            Preview.SEPARATORS, names -> EdgeColumns.isHeader(names, layout.columns()));
    if (shape != null) {
      return shape;
    }
    Separator separator =
        Objects.requireNonNullElse(
            preview.stated(), adjacency ? preview.firstHeld() : preview.likeliest());
    preview.refuseUnknownHeader(separator, 2);
    return preview.withoutKnownHeader(separator);
  }

  private List<String> fields(String line, Rows rows) {
    if (Preview.isComment(line)) {
      comments.add(lines.number());
      List<String> fields = rows.separator().split(line);
      if (firstCommentLikeRow == 0
          && fields.size() >= 2
          && Preview.looksLikeTag(fields.getFirst())) {
        firstCommentLikeRow = lines.number();
      }
      return List.of();
    }
    int attributes = Weights.networkxAttributes(line);
    if (attributes > 0 && line.charAt(attributes - 1) == rows.separator().character) {
      List<String> fields = rows.separator().split(line.substring(0, attributes - 1));
      fields.add(Weights.networkxWeight(line.substring(attributes)));
      return fields;
    }
    return rows.csvFields(rows.separator() == Separator.SPACE ? line.replace('\t', ' ') : line);
  }

  private void add(Row row, EdgeColumns columns, Weights weights) {
    if (!row.fits(columns.width())) {
      throw lines.error(
          row.line(),
          row.misfit(columns.width())
              + "; each row must be one edge (see --edges-separator and --adjacency)");
    }
    int source = node(row, columns.source());
    int target = node(row, columns.target());
    boolean weighted = columns.weight() != Columns.MISSING;
    link(source, target, weighted ? weights.parse(row, columns.weight()) : NO_WEIGHT, row);
  }

  private void link(int source, int target, double weight, Row row) {
    if (source == target) {
      selfLoops.add(row.line());
    } else if (weight == 0) {
      weightless.add(row.line());
    } else {
      lineOfEdge.add(row.line());
      if (weight != NO_WEIGHT) {
        builder.add(source, target, weight);
      } else {
        builder.add(source, target);
      }
    }
  }

  private int node(Row row, int column) {
    int node = ids.node(row.fields().get(column), lines, row.line(), row.text());
    match.sawInEdge(node, row.line());
    return node;
  }

  /** In a network of hashtags, the rows that start with one would vanish as comments. */
  private void refuseIdsLostAsComments() {
    if (firstCommentLikeRow == 0) {
      return;
    }
    for (String id : ids.list()) {
      if (Preview.looksLikeTag(id)) {
        throw lines.error(
            firstCommentLikeRow,
            "this may be a comment or an edge, since there are ids like "
                + Messages.quote(id)
                + "; put such ids in double quotes");
      }
    }
  }

  private void reportRepeats(Graph graph, List<String> notes) {
    int repeats = builder.size() - graph.edgeCount();
    if (repeats > 0) {
      String where = lines.where(lineOfEdge.get(builder.firstRepeat(graph)));
      notes.add(
          graph.directed()
              ? Tally.note(where, "merged", repeats, "repeated edge")
              : Tally.note(where, "merged", repeats, "repeated or reversed edge")
                  + " (training with --directed keeps directions apart)");
    }
  }
}
