package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import weft.core.Table;
import weft.core.Workers;

/** Writes a table one row a line. Floats get the fewest digits that read back the same. */
final class VectorLines {
  private static final int BLOCK_VALUES = 1 << 14;
  private static final int BLOCKS_PER_THREAD = 8;

  private VectorLines() {}

  static void word2vec(List<String> ids, Table table, Workers workers, OutputStream out)
      throws IOException {
    out.write(header(table));
    text(table, row -> ids.get(row) + ' ', ' ', workers, out);
  }

  static void word2vecBinary(List<String> ids, Table table, Workers workers, OutputStream out)
      throws IOException {
    out.write(header(table));
    ByteBuffer record = ByteBuffer.allocate(table.columns() * Float.BYTES).order(LITTLE_ENDIAN);
    for (int row = 0; row < table.rows(); row++) {
      workers.stopIfCancelled();
      record.asFloatBuffer().put(table.row(row).toArray(JAVA_FLOAT));
      out.write((ids.get(row) + ' ').getBytes(UTF_8));
      out.write(record.array());
      out.write('\n');
    }
  }

  static void tabs(Table table, Workers workers, OutputStream out) throws IOException {
    text(table, _ -> "", '\t', workers, out);
  }

  private static byte[] header(Table table) {
    return (table.rows() + " " + table.columns() + "\n").getBytes(UTF_8);
  }

  /** Formats some blocks of rows in parallel, and then writes them in order. */
  private static void text(
      Table table, IntFunction<String> start, char separator, Workers workers, OutputStream out)
      throws IOException {
    int blockRows = Math.ceilDiv(BLOCK_VALUES, table.columns());
    byte[][] blocks = new byte[BLOCKS_PER_THREAD * workers.threads()][];
    for (int done = 0, rows; done < table.rows(); done += rows) {
      rows = Math.min(blocks.length * blockRows, table.rows() - done);
      int first = done;
      workers.forRanges(
          rows,
          blockRows,
          (from, to, _) ->
              blocks[from / blockRows] = block(table, first + from, first + to, start, separator));
      for (int block = 0; block < Math.ceilDiv(rows, blockRows); block++) {
        out.write(blocks[block]);
      }
    }
  }

  private static byte[] block(
      Table table, int from, int to, IntFunction<String> start, char separator) {
    StringBuilder text = new StringBuilder(14 * (to - from) * table.columns());
    for (int row = from; row < to; row++) {
      appendRow(text.append(start.apply(row)), table.row(row).toArray(JAVA_FLOAT), separator);
    }
    return text.toString().getBytes(UTF_8);
  }

  private static void appendRow(StringBuilder text, float[] values, char separator) {
    for (float value : values) {
      text.append(value).append(separator);
    }
    text.setCharAt(text.length() - 1, '\n');
  }
}
