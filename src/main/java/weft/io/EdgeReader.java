package weft.io;

import java.util.List;
import weft.core.WeftException;
import weft.core.Workers;
import weft.network.Graph;

/** Reads a delimited edge list into a graph. */
final class EdgeReader {
  private static final int ROWS_THAT_SETTLE_COLUMNS = 50;

  private final Lines lines;
  private final EdgeSink edges;
  private final EdgeShape shape;
  private final EdgeRows whole;
  private final EdgeBatch batch = new EdgeBatch();

  private EdgeReader(Lines lines, NetworkFiles files, EdgeSink edges) {
    this.lines = lines;
    this.edges = edges;
    this.shape = EdgeShape.of(lines, files);
    this.whole = new EdgeRows(lines, shape.start());
  }

  /** The graph over {@code ids}, which gains the ids that only edges name. */
  static Graph read(
      Lines lines,
      NetworkFiles files,
      NodeIds ids,
      IdMatch match,
      Workers workers,
      List<String> notes) {
    EdgeSink edges = new EdgeSink(lines, ids, match, files, workers);
    return new EdgeReader(lines, files, edges).read(files, ids, workers, notes);
  }

  private Graph read(NetworkFiles files, NodeIds ids, Workers workers, List<String> notes) {
    String content = shape.adjacency() ? startAdjacency(files) : startEdges(files);
    readRest(workers);
    String direction = EdgeForms.direction(files);
    notes.add(lines.path() + ": " + whole.rows().describe() + "; " + direction + content);
    whole.report(notes);
    whole.refuseIdsLostAsComments(ids.list());
    Graph graph = edges.build(notes);
    if (shape.adjacency() && graph.edgeCount() == 0) {
      throw lines.holdsNo("edges");
    }
    return graph;
  }

  /** Gives the words that say how the rows are read. */
  private String startEdges(NetworkFiles files) {
    Rows rows = whole.rows();
    List<Row> firstRows = rows.take(ROWS_THAT_SETTLE_COLUMNS);
    if (firstRows.isEmpty()) {
      throw lines.holdsNo("edges");
    }
    EdgeColumns columns = EdgeColumns.of(lines, rows, firstRows, files);
    whole.use(columns);
    for (Row row : firstRows) {
      whole.add(row, batch);
    }
    return columns.describe(rows.header());
  }

  private static String startAdjacency(NetworkFiles files) {
    WeftException.require(
        files.edgesLayout().columns().isEmpty(), "--adjacency takes no --edges-columns");
    return "edges from each row's first id to its others";
  }

  private void readRest(Workers workers) {
    Chunks chunks = new Chunks(lines, workers, ChunkParser::new);
    for (Row row; (row = whole.rows().next()) != null; ) {
      whole.add(row, batch);
      if (lines.offersChunks()) {
        edges.addAll(batch, 0);
        chunks.readOn();
      } else if (batch.isFull()) {
        edges.addAll(batch, 0);
      }
    }
    edges.addAll(batch, 0);
  }

  private final class ChunkParser implements Chunks.Parser {
    private final EdgeBatch parsed = new EdgeBatch();
    private EdgeRows own = whole;

    @Override
    public void parse(Lines chunk) {
      parsed.clear();
      own = new EdgeRows(whole, chunk);
      own.addAll(parsed);
      edges.prepare(parsed);
    }

    @Override
    public boolean commit(int linesBefore) {
      boolean fits = whole.join(own, linesBefore);
      if (fits) {
        edges.addAll(parsed, linesBefore);
      }
      return fits;
    }
  }
}
