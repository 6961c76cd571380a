package weft.io;

import java.util.List;
import weft.core.WeftException;
import weft.core.Workers;
import weft.network.Graph;

/** Reads a delimited edge list into a graph. */
final class EdgeReader {
  private static final int ROWS_THAT_SETTLE_COLUMNS = 50;

  private final Lines lines;
  private final NodeIds ids;
  private final EdgeSink edges;
  private final Tally comments = new Tally();
  private int firstCommentLikeRow;

  private EdgeReader(Lines lines, NodeIds ids, EdgeSink edges) {
    this.lines = lines;
    this.ids = ids;
    this.edges = edges;
  }

  /** The graph over {@code ids}, which gains the ids that only edges name. */
  static Graph read(
      Lines lines,
      NetworkFiles files,
      NodeIds ids,
      IdMatch match,
      Workers workers,
      List<String> notes) {
    EdgeSink edges = new EdgeSink(lines, ids, match, files.directed(), workers);
    return new EdgeReader(lines, ids, edges).read(files, notes);
  }

  private Graph read(NetworkFiles files, List<String> notes) {
    EdgeShape shape = EdgeShape.of(lines, files);
    Rows rows = new Rows(lines, shape.start(), this::fields);
    String content = shape.adjacency() ? readAdjacency(rows, files) : readEdges(rows, files);
    notes.add(lines.path() + ": " + rows.describe() + "; " + EdgeForms.direction(files) + content);
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
    Graph graph = edges.build(notes);
    refuseIdsLostAsComments();
    if (shape.adjacency() && graph.edgeCount() == 0) {
      throw lines.holdsNo("edges");
    }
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
      String source = row.fields().getFirst();
      edges.addNode(source, row.line(), row.text());
      for (String target : row.fields().subList(1, row.width())) {
        edges.add(source, target, EdgeSink.NO_WEIGHT, row.line(), row.text());
      }
    }
    return "edges from each row's first id to its others";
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
    boolean weighted = columns.weight() != Columns.MISSING;
    edges.add(
        row.fields().get(columns.source()),
        row.fields().get(columns.target()),
        weighted ? weights.parse(row, columns.weight()) : EdgeSink.NO_WEIGHT,
        row.line(),
        row.text());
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
}
