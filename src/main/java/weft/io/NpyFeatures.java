package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;
import weft.core.Workers;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Features;

/** Feature rows in a NumPy file. Its values go straight to their nodes' rows. */
final class NpyFeatures implements FeatureRows {
  private final FeatureFile file;
  private final Charset charset;
  private final @Nullable FeatureShape trained;
  private final NpyHeader header;
  private final int[] nodeOfRow;
  private final BitSet repeatedRows = new BitSet();
  private @Nullable IdList listed;
  private boolean numbered;

  NpyFeatures(FeatureFile file, Charset charset, @Nullable FeatureShape trained) {
    this.file = file;
    this.charset = charset;
    this.trained = trained;
    Path path = file.path();
    WeftException.require(
        file.layout().equals(Layout.DETECT), "%s: a NumPy array takes no layout options", path);
    try (InputStream in = Files.newInputStream(path)) {
      this.header = NpyHeader.read(in, path);
    } catch (IOException e) {
      throw Messages.cannot("read", path, e);
    }
    WeftException.require(header.rows() > 0 && header.columns() > 0, "%s: is empty", path);
    if (trained != null && trained.columns() != header.columns()) {
      throw new WeftException(path + ": " + trained.misfit(header.columns()));
    }
    this.nodeOfRow = new int[header.rows()];
  }

  @Override
  public BitSet readIds(NodeIds ids) {
    Path beside = IdList.beside(file.path());
    if (file.ids() != null) {
      listed = IdList.read(file.ids(), charset, ids);
    } else if (beside != null) {
      // As Weft writes it, whatever the other files' encoding.
      listed = IdList.read(beside, UTF_8, ids);
    }
    if (listed != null) {
      listed.requireRows(header.rows(), file.path());
      System.arraycopy(listed.nodes(), 0, nodeOfRow, 0, header.rows());
    } else {
      numbered = ids.size() != header.rows();
      Arrays.setAll(nodeOfRow, row -> numbered ? ids.numbered(row) : row);
    }
    BitSet nodes = new BitSet();
    for (int row = 0; row < nodeOfRow.length; row++) {
      repeatedRows.set(row, nodes.get(nodeOfRow[row]));
      nodes.set(nodeOfRow[row]);
    }
    return nodes;
  }

  @Override
  public boolean isNumbered() {
    return numbered;
  }

  @Override
  public Features place(
      int nodes, Workers workers, List<String> notes, Map<String, String> sha256) {
    Table table = Table.zeros(nodes, header.columns());
    MessageDigest digest = Sha256.start();
    long nonZeros;
    try (InputStream in = new BufferedInputStream(TextSource.open(file.path(), digest), 1 << 16)) {
      NpyHeader _ = NpyHeader.read(in, file.path());
      nonZeros = fill(table, new DataInputStream(in));
    } catch (IOException e) {
      throw Messages.cannot("read", file.path(), e);
    }
    sha256.put("features", Sha256.finish(digest));
    String order = numbered ? "the ids are row numbers from 0" : "in the documents' order";
    if (listed != null) {
      sha256.put(IdList.ROLE, listed.sha256());
      order = "ids in " + listed.path();
    }
    notes.add(file.path() + ": a NumPy array of float" + 8 * header.valueBytes() + "; " + order);
    if (!repeatedRows.isEmpty()) {
      String first = where(repeatedRows.nextSetBit(0));
      notes.add(Tally.note(first, "skipped", repeatedRows.cardinality(), "repeated row"));
    }
    FeatureShape suiting = FeatureShape.suiting(header.rows(), header.columns(), nonZeros);
    return (trained == null ? suiting : trained).hold(table, workers);
  }

  @Override
  public void close() {}

  /** Reads a row at a time, or a column in Fortran order. Returns how many values are not zero. */
  private long fill(Table table, DataInputStream in) throws IOException {
    boolean byColumn = header.byColumn();
    float[] values = new float[byColumn ? header.rows() : header.columns()];
    byte[] bytes = new byte[values.length * header.valueBytes()];
    long nonZeros = 0;
    for (int run = 0; run < (byColumn ? header.columns() : header.rows()); run++) {
      in.readFully(bytes);
      header.decode(bytes, values);
      nonZeros += countNonZeros(values, run);
      if (byColumn || repeatedRows.get(run)) {
        for (int i = 0; i < values.length; i++) {
          set(table, byColumn ? i : run, byColumn ? run : i, values[i]);
        }
      } else {
        long start = (long) nodeOfRow[run] * values.length * Float.BYTES;
        MemorySegment.copy(values, 0, table.data(), JAVA_FLOAT, start, values.length);
      }
    }
    return nonZeros;
  }

  private int countNonZeros(float[] values, int run) {
    int count = 0;
    for (int i = 0; i < values.length; i++) {
      if (!Float.isFinite(values[i])) {
        throw new WeftException(
            where(header.byColumn() ? i : run) + ": " + values[i] + " is not a finite float32");
      }
      count += values[i] == 0 ? 0 : 1;
    }
    return count;
  }

  private void set(Table table, int row, int column, float value) {
    if (!repeatedRows.get(row)) {
      table.set(nodeOfRow[row], column, value);
    } else if (table.get(nodeOfRow[row], column) != value) {
      throw new WeftException(where(row) + ": an earlier row has the same id and other values");
    }
  }

  private String where(int row) {
    return file.path() + ": row " + row;
  }
}
