package weft.io;

import java.nio.file.Path;
import java.util.List;
import weft.core.Workers;
import weft.network.Graph;

/** Reads edges in whichever form their file has. */
final class EdgeForms {
  /** A graph, and the places and hash of the file that held it. */
  record Read(Graph graph, Places places, String sha256) {}

  private EdgeForms() {}

  /** The graph is over {@code ids}, which gains the ids that only edges name. */
  static Read read(
      Path path,
      NetworkFiles files,
      NodeIds ids,
      IdMatch match,
      Workers workers,
      List<String> notes) {
    ParquetRows rows = ParquetRows.open(path);
    try (Origin origin = rows != null ? rows : new Lines(path, files.charset())) {
      if (origin instanceof Lines lines && !MatrixMarket.begins(lines)) {
        Graph graph = EdgeReader.read(lines, files, ids, match, workers, notes);
        return new Read(graph, lines, lines.sha256());
      }
      EdgeSink edges = new EdgeSink(origin, ids, match, files, workers);
      String account =
          rows != null
              ? ParquetEdges.read(rows, files, edges)
              : new MatrixMarket((Lines) origin, files, edges).read();
      notes.add(path + ": " + account);
      return new Read(edges.build(notes), origin, origin.sha256());
    }
  }

  static String direction(NetworkFiles files) {
    return files.directed() ? "directed " : "undirected ";
  }
}
