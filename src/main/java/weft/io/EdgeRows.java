package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the lines of an edge list into edges: those of the whole file, or of one chunk. */
final class EdgeRows {
  private final Lines lines;
  private final Rows rows;
  private final Weights weights;
  private final Tally comments = new Tally();
  private final Tally commentLikeRows = new Tally();

  /** None in an adjacency list. */
  private @Nullable EdgeColumns columns;

  EdgeRows(Lines lines, Preview.Shape shape) {
    this.lines = lines;
    this.rows = new Rows(lines, shape, this::fields);
    this.weights = new Weights(lines, rows.separator());
  }

  EdgeRows(EdgeRows whole, Lines chunk) {
    this.lines = chunk;
    this.rows = new Rows(whole.rows, chunk, this::fields);
    this.weights = new Weights(chunk, rows.separator());
    this.columns = whole.columns;
  }

  Rows rows() {
    return rows;
  }

  /** From now on each row is one edge. */
  void use(EdgeColumns settled) {
    columns = settled;
  }

  void add(Row row, EdgeBatch batch) {
    if (columns == null) {
      addNeighbours(row, batch);
    } else {
      addEdge(row, columns, batch);
    }
  }

  /** Adds all rows of a chunk. */
  void addAll(EdgeBatch batch) {
    PlainRows plain = new PlainRows(lines, rows.separator(), columns == null ? 0 : columns.width());
    while (true) {
      if (columns != null && plain.look() && addPlain(plain, columns, batch)) {
        continue;
      }
      Row row = rows.next();
      if (row == null) {
        return;
      }
      add(row, batch);
    }
  }

  /** Takes over what a chunk counted, or gives false if its weights conflict with earlier ones. */
  boolean join(EdgeRows chunk, int linesBefore) {
    if (!weights.join(chunk.weights)) {
      return false;
    }
    rows.addAll(chunk.rows, linesBefore);
    comments.addAll(chunk.comments, linesBefore);
    commentLikeRows.addAll(chunk.commentLikeRows, linesBefore);
    return true;
  }

  void report(List<String> notes) {
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
  }

  /** In a network of hashtags, the rows that start with one would vanish as comments. */
  void refuseIdsLostAsComments(List<String> ids) {
    if (commentLikeRows.count() == 0) {
      return;
    }
    for (String id : ids) {
      if (Preview.looksLikeTag(id)) {
        throw lines.error(
            commentLikeRows.firstLine(),
            "this may be a comment or an edge, since there are ids like "
                + Messages.quote(id)
                + "; put such ids in double quotes");
      }
    }
  }

  private List<String> fields(String line, Rows rows) {
    if (Preview.isComment(line)) {
      comments.add(lines.number());
      List<String> fields = rows.separator().split(line);
      if (fields.size() >= 2 && Preview.looksLikeTag(fields.getFirst())) {
        commentLikeRows.add(lines.number());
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

  /** Leaves to {@link #addEdge} a row that may be wrong, or a header. */
  private boolean addPlain(PlainRows row, EdgeColumns columns, EdgeBatch batch) {
    List<String> header = rows.header();
    if (row.length() > NodeIds.LONGEST_ID
        || row.field(columns.source()).isEmpty()
        || row.field(columns.target()).isEmpty()
        || (!header.isEmpty() && header.getFirst().contentEquals(row.field(0)))) {
      return false;
    }
    int line = lines.number() + 1;
    double weight = EdgeSink.NO_WEIGHT;
    if (columns.weight() != Columns.MISSING) {
      weight = weights.read(row.field(columns.weight()), line);
      if (!Weights.isValid(weight)) {
        return false;
      }
    }
    batch.add(row, columns, weight, line);
    lines.skip(row.length());
    return true;
  }

  private void addEdge(Row row, EdgeColumns columns, EdgeBatch batch) {
    if (!row.fits(columns.width())) {
      throw lines.error(
          row.line(),
          row.misfit(columns.width())
              + "; each row must be one edge (see --edges-separator and --adjacency)");
    }
    batch.from(row.fields().get(columns.source()), lines, row.line(), row.text());
    boolean weighted = columns.weight() != Columns.MISSING;
    double weight = weighted ? weights.parse(row, columns.weight()) : EdgeSink.NO_WEIGHT;
    batch.to(row.fields().get(columns.target()), weight, lines, row.line(), row.text());
  }

  /** A node alone on its row has no edges. */
  private void addNeighbours(Row row, EdgeBatch batch) {
    batch.from(row.fields().getFirst(), lines, row.line(), row.text());
    batch.toNone(row.line());
    for (String target : row.fields().subList(1, row.width())) {
      batch.to(target, EdgeSink.NO_WEIGHT, lines, row.line(), row.text());
    }
  }
}
