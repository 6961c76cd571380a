package weft.io;

import java.util.List;

/** Edges in Parquet: one a row, or a node and a list of its neighbours. */
final class ParquetEdges {
  private ParquetEdges() {}

  /** Gives the words that say how the rows were read. */
  static String read(ParquetRows rows, NetworkFiles files, EdgeSink edges) {
    EdgeColumns columns = EdgeColumns.under(rows, rows.names(), files);
    boolean lists = rows.isList(columns.target());
    while (rows.next()) {
      int place = rows.number();
      String source = single(rows, columns.source());
      double weight = weight(rows, columns.weight());
      if (lists) {
        edges.addNode(source, place, source);
        for (String target : rows.scalars(columns.target())) {
          edges.add(source, target.strip(), weight, place, source);
        }
      } else {
        edges.add(source, single(rows, columns.target()), weight, place, source);
      }
    }
    if (rows.number() == 0) {
      throw rows.holdsNo("edges");
    }
    return "Parquet; " + EdgeForms.direction(files) + columns.describe(rows.names());
  }

  private static double weight(ParquetRows rows, int column) {
    if (column == Columns.MISSING) {
      return EdgeSink.NO_WEIGHT;
    }
    return Weights.parse(single(rows, column), rows, rows.number());
  }

  private static String single(ParquetRows rows, int column) {
    List<String> values = rows.scalars(column);
    if (values.size() != 1 || values.getFirst().isBlank()) {
      String fault = values.size() > 1 ? " holds a list" : " is null or empty";
      throw rows.error(rows.number(), Messages.quote(rows.names().get(column)) + fault);
    }
    return values.getFirst().strip();
  }
}
