package weft.io;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.core.Workers;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Features;

/** Feature rows in a text file: {@code id index:value ..} or {@code id f1 .. fn}. */
final class TextFeatures implements FeatureRows {
  private final FeatureFile file;
  private final Charset charset;
  private final @Nullable FeatureShape trained;
  private final Lines lines;
  private final WaitingRows waiting = new WaitingRows();
  private final Tally repeats = new Tally();
  private final Tally pastModel = new Tally();
  private final List<String> ownNotes = new ArrayList<>();
  private final Map<String, String> ownHashes = new TreeMap<>();

  TextFeatures(FeatureFile file, Lines lines, Charset charset, @Nullable FeatureShape trained) {
    this.file = file;
    this.charset = charset;
    this.trained = trained;
    this.lines = lines;
  }

  @Override
  public BitSet readIds(NodeIds ids) {
    FeatureLines rows = new FeatureLines(lines, file.layout(), "--features");
    Decimals decimals = new Decimals(lines, rows.rows().separator(), "values");
    if (file.ids() == null && file.layout().columns().isEmpty() && rows.holdsPairs()) {
      readPairs(rows, decimals, ids);
    } else {
      readColumns(rows, decimals, ids);
    }
    if (trained == null && waiting.columns() == 0) {
      throw lines.holdsNo("values after its ids");
    }
    return waiting.nodes();
  }

  @Override
  public boolean isNumbered() {
    return false;
  }

  @Override
  public Features place(
      int nodes, Workers workers, List<String> notes, Map<String, String> sha256) {
    sha256.put("features", lines.sha256());
    sha256.putAll(ownHashes);
    notes.addAll(ownNotes);
    repeats.report(notes, lines, "skipped", "repeated row");
    pastModel.report(notes, lines, "dropped, as past the model's columns,", "value");
    return waiting.place(nodes, trained == null ? waiting.suitingShape() : trained, workers);
  }

  @Override
  public void close() {
    waiting.close();
    lines.close();
  }

  private void readPairs(FeatureLines rows, Decimals decimals, NodeIds ids) {
    for (Row row; (row = rows.next()) != null; ) {
      int node = ids.node(row.fields().getFirst(), lines, row.line(), row.text());
      keep(node, row, waiting.addPairs(node, row.line(), pairs(row, decimals)), ids);
    }
    rows.report(ownNotes, "an id and then index:value pairs");
  }

  private long[] pairs(Row row, Decimals decimals) {
    long[] pairs = new long[row.width() - 1];
    for (int i = 0; i < pairs.length; i++) {
      String pair = row.fields().get(i + 1);
      int colon = pair.indexOf(':');
      String digits = pair.substring(0, Math.max(0, colon));
      if (!Numbers.isDigits(digits)) {
        throw lines.error(row.line(), "expected index:value but found " + Messages.quote(pair));
      }
      double index = Numbers.parse(digits);
      if (index >= FeatureShape.MOST_COLUMNS) {
        throw lines.error(
            row.line(),
            "the index in "
                + Messages.quote(pair)
                + " is past the limit of "
                + FeatureShape.MOST_COLUMNS
                + " columns");
      }
      pairs[i] = WaitingRows.pair((int) index, decimals.finite(pair.substring(colon + 1), row));
    }
    Arrays.sort(pairs);
    int kept = 0;
    for (int i = 0; i < pairs.length; i++) {
      int column = WaitingRows.column(pairs[i]);
      if (i + 1 < pairs.length && column == WaitingRows.column(pairs[i + 1])) {
        throw lines.error(row.line(), "the index " + column + " comes twice");
      }
      // A sparse file names no width, so a column that training never saw is an unknown word.
      if (trained != null && column >= trained.columns()) {
        pastModel.add(row.line());
      } else {
        kept++;
      }
    }
    return kept == pairs.length ? pairs : Arrays.copyOf(pairs, kept);
  }

  private void readColumns(FeatureLines rows, Decimals decimals, NodeIds ids) {
    List<String> header = rows.rows().header();
    FeatureColumns columns = FeatureColumns.of(lines, header, rows.firstRows(), file);
    float[] values = new float[columns.values().length];
    if (trained != null && trained.columns() != values.length) {
      throw lines.error(rows.firstRows().getFirst().line(), trained.misfit(values.length));
    }
    IdList list = file.ids() == null ? null : IdList.read(file.ids(), charset, ids);
    int count = 0;
    for (Row row; (row = rows.next()) != null; count++) {
      if (!row.fits(columns.width())) {
        throw lines.error(row.line(), row.misfit(columns.width()));
      }
      for (int i = 0; i < values.length; i++) {
        values[i] = decimals.finite(row.fields().get(columns.values()[i]), row);
      }
      if (list == null || count < list.nodes().length) {
        int node =
            list == null
                ? ids.node(row.fields().get(columns.id()), lines, row.line(), row.text())
                : list.nodes()[count];
        keep(node, row, waiting.addValues(node, row.line(), values), ids);
      }
    }
    if (list != null) {
      list.requireRows(count, file.path());
      ownHashes.put(IdList.ROLE, list.sha256());
    }
    if (!header.isEmpty()) {
      ownHashes.put("featureNames", columns.sha256(header));
    }
    rows.report(
        ownNotes, columns.describe(header) + (list == null ? "" : "; ids in " + list.path()));
  }

  private void keep(int node, Row row, WaitingRows.Outcome outcome, NodeIds ids) {
    if (outcome == WaitingRows.Outcome.REPEAT) {
      repeats.add(row.line());
    } else if (outcome == WaitingRows.Outcome.CONFLICT) {
      throw lines.error(
          row.line(),
          "the id "
              + Messages.quote(ids.list().get(node))
              + " has another row at "
              + lines.where(waiting.line(node)));
    }
  }
}
