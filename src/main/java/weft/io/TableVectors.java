package weft.io;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Delimited rows of an id and its values, laid out as dense features may be. */
final class TableVectors implements VectorRecords {
  private final Lines lines;
  private final FeatureLines rows;
  private final FeatureColumns columns;
  private final Decimals decimals;
  private Row row;

  private TableVectors(Lines lines) {
    this.lines = lines;
    this.rows = new FeatureLines(lines, Layout.DETECT, Preview.NO_OPTIONS);
    this.columns = FeatureColumns.ofVectors(lines, rows.rows().header(), rows.firstRows());
    this.decimals = new Decimals(lines, rows.rows().separator(), "values");
    this.row = rows.firstRows().getFirst();
  }

  /** word2vec and GloVe text start with a count or with values between spaces; tables do not. */
  static VectorRecords orSpaced(Lines lines) {
    List<String> texts = new Preview(lines, Layout.DETECT, Preview.NO_OPTIONS, false).texts();
    if (texts.isEmpty()) {
      throw lines.holdsNo("vectors");
    }
    String first = texts.getFirst();
    boolean spaced =
        first.matches("\\d+\\s+\\d+\\s*")
            || (first.indexOf('\t') < 0 && TextVectors.trailingNumbers(first) >= 2);
    return spaced ? new TextVectors(lines) : new TableVectors(lines);
  }

  @Override
  public String form() {
    return rows.rows().describe() + "; " + columns.describe(rows.rows().header());
  }

  @Override
  public int width() {
    return columns.values().length;
  }

  @Override
  public @Nullable String next() {
    Row next = rows.next();
    if (next == null) {
      return null;
    }
    row = next;
    if (!row.fits(columns.width())) {
      throw lines.error(row.line(), row.misfit(columns.width()));
    }
    return row.fields().get(columns.id());
  }

  @Override
  public void values(float[] out) {
    for (int i = 0; i < out.length; i++) {
      out[i] = decimals.finite(row.fields().get(columns.values()[i]), row);
    }
  }

  @Override
  public String where() {
    return lines.where(row.line());
  }

  @Override
  public String sha256() {
    return lines.sha256();
  }

  @Override
  public void close() {
    lines.close();
  }
}
