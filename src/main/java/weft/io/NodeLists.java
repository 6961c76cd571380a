package weft.io;

import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads lists of known nodes, or of pairs of them. Order and repeats are kept. */
public final class NodeLists {
  private static final List<String> ANSWER_NAMES =
      List.of("label", "linked", "link", "edge", "isedge", "y", "class");

  /** What to do with a row that names an id which is no node. */
  public enum Unknown {
    STOP,
    /** Numbers the id after the known ones, and counts it in a note. */
    ADD
  }

  /**
   * Pairs of nodes.
   *
   * @param linked the third column, if there is one: whether each pair is an edge
   * @param added the number of distinct unknown ids
   */
  public record Pairs(
      int[] sources, int[] targets, boolean @Nullable [] linked, int added, List<String> notes) {}

  private final Lines lines;
  private final Numbering ids;
  private final Tally comments = new Tally();
  private final Tally added = new Tally();

  private NodeLists(Lines lines, List<String> ids) {
    this.lines = lines;
    this.ids = Numbering.of(ids);
  }

  /** The nodes of a file with one id a line. An id that is not among {@code ids} is an error. */
  public static int[] nodes(Path path, Charset charset, List<String> ids) {
    try (Lines lines = new Lines(path, charset)) {
      return new NodeLists(lines, ids).nodes();
    }
  }

  /** The pairs of a file whose rows are two ids and perhaps 1 or 0, laid out as edges may be. */
  public static Pairs pairs(Path path, Charset charset, List<String> ids, Unknown unknown) {
    try (Lines lines = new Lines(path, charset)) {
      return new NodeLists(lines, ids).pairs(unknown);
    }
  }

  private int[] nodes() {
    IntList nodes = new IntList();
    for (String line; (line = lines.next()) != null; ) {
      String id = line.strip();
      int node = ids.find(id);
      if (node == StringIntMap.ABSENT) {
        id = Separator.NONE.splitUnquoting(id).getFirst();
        node = ids.find(id);
      }
      if (node != StringIntMap.ABSENT) {
        nodes.add(node);
      } else if (!id.isEmpty()
          && !Preview.isPlainComment(id)
          && !(nodes.size() == 0 && isName(id))) {
        throw noSuchNode(lines.number(), id);
      }
    }
    if (nodes.size() == 0) {
      throw lines.holdsNo("ids");
    }
    return nodes.toArray();
  }

  private static boolean isName(String text) {
    return Columns.find(List.of(text), Documents.ID_NAMES) != Columns.MISSING;
  }

  private Pairs pairs(Unknown unknown) {
    Rows rows = new Rows(lines, shape(), this::fields);
    Row row = rows.next();
    if (row == null) {
      throw lines.holdsNo("pairs");
    }
    EdgeColumns columns = columns(rows.header(), row);
    IntList sources = new IntList();
    IntList targets = new IntList();
    IntList answers = new IntList();
    int known = ids.size();
    boolean matches = false;
    for (; row != null; row = rows.next()) {
      if (!row.fits(columns.width())) {
        throw lines.error(row.line(), row.misfit(columns.width()));
      }
      answers.add(columns.weight() == Columns.MISSING ? 0 : answer(row, columns.weight()));
      int source = node(row, columns.source(), unknown);
      int target = node(row, columns.target(), unknown);
      sources.add(source);
      targets.add(target);
      matches |= Math.min(source, target) < known;
    }
    if (!matches) {
      throw noSuchNode(added.firstLine(), ids.names().get(known));
    }
    List<String> notes = new ArrayList<>();
    notes.add(
        lines.path() + ": " + rows.describe() + "; " + Messages.count(sources.size(), "pair"));
    rows.report(notes);
    comments.report(notes, lines, "skipped", "comment line");
    added.report(notes, lines, "found no node for", "id");
    boolean[] linked = columns.weight() == Columns.MISSING ? null : flags(answers);
    return new Pairs(
        sources.toArray(), targets.toArray(), linked, added.count(), List.copyOf(notes));
  }

  private Preview.Shape shape() {
    Preview preview = new Preview(lines, Layout.DETECT, Preview.NO_OPTIONS, true);
    if (preview.texts().isEmpty()) {
      // Every row may start with a hashtag.
      preview = new Preview(lines, Layout.DETECT, Preview.NO_OPTIONS, false);
    }
    if (preview.texts().isEmpty()) {
      throw lines.holdsNo("pairs");
    }
    Preview.Shape shape =
        preview.findHeader(
            Preview.SEPARATORS,
            names -> EdgeColumns.isHeader(names, List.of()) && !namesNodes(names));
    Separator separator = Objects.requireNonNullElse(preview.stated(), preview.likeliest());
    if (shape != null) {
      return shape;
    }
    List<String> first = separator.splitUnquoting(preview.texts().getFirst());
    return first.stream().anyMatch(ids::has)
        ? preview.withoutKnownHeader(separator)
        : preview.withUnusualHeader(separator);
  }

  private boolean namesNodes(List<String> fields) {
    return ids.has(fields.get(0)) && ids.has(fields.get(1));
  }

  private List<String> fields(String line, Rows rows) {
    if (Preview.isComment(line) && !ids.has(rows.separator().split(line).getFirst())) {
      comments.add(lines.number());
      return List.of();
    }
    return rows.csvFields(rows.separator() == Separator.SPACE ? line.replace('\t', ' ') : line);
  }

  /** The answer stands where an edge's weight would. */
  private static EdgeColumns columns(List<String> header, Row first) {
    if (header.isEmpty()) {
      boolean answered = first.width() > 2;
      return new EdgeColumns(answered ? 3 : 2, 0, 1, answered ? 2 : Columns.MISSING);
    }
    return EdgeColumns.usual(header, Columns.find(header, ANSWER_NAMES));
  }

  private int answer(Row row, int column) {
    String text = row.fields().get(column);
    double value =
        text.equalsIgnoreCase("true")
            ? 1
            : text.equalsIgnoreCase("false") ? 0 : Numbers.parse(text);
    if (value != 0 && value != 1) {
      throw lines.error(
          row.line(), "expected 1 or 0 after the two ids in " + Messages.quote(row.text()));
    }
    return (int) value;
  }

  private int node(Row row, int column, Unknown unknown) {
    String id = row.fields().get(column);
    if (id.isEmpty()) {
      throw lines.error(row.line(), "an id is empty in " + Messages.quote(row.text()));
    }
    int node = ids.find(id);
    if (node != StringIntMap.ABSENT) {
      return node;
    }
    if (unknown == Unknown.STOP) {
      throw noSuchNode(row.line(), id);
    }
    added.add(row.line());
    return ids.numberOf(id);
  }

  private RuntimeException noSuchNode(int line, String id) {
    return lines.error(
        line,
        "no node has the id "
            + Messages.quote(id)
            + "; ids look like "
            + IdMatch.samples(ids.names()));
  }

  private static boolean[] flags(IntList answers) {
    boolean[] flags = new boolean[answers.size()];
    IntStream.range(0, flags.length).forEach(i -> flags[i] = answers.get(i) == 1);
    return flags;
  }
}
