package weft.io;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** Parquet rows of an id and its values: one list of numbers, or a column for each. */
final class ParquetVectors implements VectorRecords {
  private static final List<String> VECTOR_NAMES =
      List.of("embedding", "embeddings", "vector", "vectors", "features");

  private final ParquetRows rows;
  private final int idField;
  private final List<Integer> valueFields;
  private final int width;
  private boolean started;

  /** {@code chosen} are the id's column and the values', if the user names them. */
  ParquetVectors(ParquetRows rows, List<String> chosen) {
    this.rows = rows;
    List<String> names = rows.names();
    List<Integer> fields = Columns.chosen(rows, "--features", names, names.size(), chosen);
    this.idField = fields.isEmpty() ? findId() : fields.removeFirst();
    this.valueFields = fields.isEmpty() ? findValues() : fields;
    if (!rows.next()) {
      throw rows.holdsNo("vectors");
    }
    this.width = read(new float[0]);
  }

  @Override
  public String form() {
    return "Parquet with ids in %s and vectors in %s"
        .formatted(
            Messages.quote(rows.names().get(idField)),
            Columns.list(valueFields.stream().map(rows.names()::get).toList()));
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public @Nullable String next() {
    if (started && !rows.next()) {
      return null;
    }
    started = true;
    List<String> id = rows.scalars(idField);
    if (id.size() != 1) {
      throw rows.error(rows.number(), "the id is null");
    }
    return id.getFirst().strip();
  }

  @Override
  public void values(float[] out) {
    int found = read(out);
    if (found != width) {
      throw rows.error(rows.number(), "expected " + width + " values but found " + found);
    }
    for (float value : out) {
      if (!Float.isFinite(value)) {
        throw rows.error(rows.number(), "a value is null, or is not a finite float32");
      }
    }
  }

  @Override
  public String where() {
    return rows.where(rows.number());
  }

  @Override
  public String sha256() {
    return rows.sha256();
  }

  @Override
  public void close() {
    rows.close();
  }

  private int read(float[] out) {
    int count = 0;
    for (int field : valueFields) {
      count += rows.numbers(field, out, count);
    }
    return count;
  }

  /** The column with a usual name, or else the only one of its kind. */
  private int findId() {
    int named = Columns.find(rows.names(), Documents.ID_NAMES);
    List<Integer> scalars = fields(field -> !rows.isList(field) && !isLabel(field));
    List<Integer> texts = scalars.stream().filter(field -> !rows.holdsNumbers(field)).toList();
    if (named == Columns.MISSING && (texts.size() == 1 || scalars.size() == 1)) {
      return (texts.isEmpty() ? scalars : texts).getFirst();
    }
    require(rows.usualId() != Columns.MISSING, "one column of ids, or one named 'id'");
    return rows.usualId();
  }

  private List<Integer> findValues() {
    List<Integer> numbers =
        fields(field -> field != idField && rows.holdsNumbers(field) && !isLabel(field));
    List<Integer> lists = numbers.stream().filter(rows::isList).toList();
    int named = Columns.find(lists.stream().map(rows.names()::get).toList(), VECTOR_NAMES);
    require(
        named != Columns.MISSING || (lists.size() <= 1 && !numbers.isEmpty()),
        "one column of lists of floats, or one named 'embedding'");
    return lists.isEmpty()
        ? numbers.stream().filter(field -> !rows.names().get(field).isEmpty()).toList()
        : List.of(lists.get(Math.max(0, named)));
  }

  private boolean isLabel(int field) {
    return Columns.find(List.of(rows.names().get(field)), FeatureColumns.LABELS) == 0;
  }

  private List<Integer> fields(IntPredicate suits) {
    return IntStream.range(0, rows.names().size()).filter(suits).boxed().toList();
  }

  private void require(boolean condition, String expected) {
    WeftException.require(
        condition, "%s: expected %s, among %s", rows.path(), expected, Columns.list(rows.names()));
  }
}
