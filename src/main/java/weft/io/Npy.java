package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.core.Table;
import weft.core.WeftException;

/**
 * Tables in NumPy's format, version 1.0: a magic string, the length of the rest of the header, a
 * Python dictionary padded with spaces, and then little-endian float32 values row by row.
 */
final class Npy {
  /** Enough for any shape, and a multiple of 64 as the format asks. */
  private static final int HEADER_BYTES = 128;

  private static final String MAGIC_AND_VERSION = "\u0093NUMPY\1\0";
  private static final int CHUNK_VALUES = 1 << 16;

  private Npy() {}

  /** Refuses a value that is not finite, calling the table {@code name}. */
  static void write(Table table, String name, OutputStream out) throws IOException {
    out.write(header(table.rows(), table.columns()).getBytes(ISO_8859_1));
    float[] values = new float[CHUNK_VALUES];
    ByteBuffer bytes = ByteBuffer.allocate(CHUNK_VALUES * Float.BYTES).order(LITTLE_ENDIAN);
    long size = (long) table.rows() * table.columns();
    for (long done = 0; done < size; done += CHUNK_VALUES) {
      int count = (int) Math.min(CHUNK_VALUES, size - done);
      MemorySegment.copy(table.data(), JAVA_FLOAT, done * Float.BYTES, values, 0, count);
      for (int i = 0; i < count; i++) {
        if (!Float.isFinite(values[i])) {
          long row = (done + i) / table.columns();
          throw new WeftException(
              name + ": row " + row + " holds " + values[i] + ", so the model was not saved");
        }
      }
      bytes.asFloatBuffer().put(values, 0, count);
      out.write(bytes.array(), 0, count * Float.BYTES);
    }
  }

  /** Reads what {@link #write} wrote to {@code file}, and nothing else. */
  static Table read(InputStream in, Path file) throws IOException {
    String header = new String(in.readNBytes(HEADER_BYTES), ISO_8859_1);
    Matcher shape = Pattern.compile("\\((\\d{1,10}), (\\d{1,10})\\)").matcher(header);
    if (!shape.find()) {
      throw damaged(file);
    }
    int rows = (int) Long.parseLong(shape.group(1));
    int columns = (int) Long.parseLong(shape.group(2));
    long size = (long) rows * columns;
    if (!header.equals(header(rows, columns))
        || Files.size(file) != HEADER_BYTES + size * Float.BYTES) {
      throw damaged(file);
    }
    Table table = Table.zeros(rows, columns);
    var stored = JAVA_FLOAT.withOrder(LITTLE_ENDIAN).withByteAlignment(1);
    byte[] bytes = new byte[CHUNK_VALUES * Float.BYTES];
    for (long done = 0; done < size; done += CHUNK_VALUES) {
      int count = (int) Math.min(CHUNK_VALUES, size - done);
      new DataInputStream(in).readFully(bytes, 0, count * Float.BYTES);
      MemorySegment.copy(
          MemorySegment.ofArray(bytes),
          stored,
          0,
          table.data(),
          JAVA_FLOAT,
          done * Float.BYTES,
          count);
    }
    return table;
  }

  private static WeftException damaged(Path file) {
    return new WeftException(file + ": is damaged: it is cut off, or its header has changed");
  }

  private static String header(int rows, int columns) {
    int rest = HEADER_BYTES - MAGIC_AND_VERSION.length() - Short.BYTES;
    String dictionary =
        "{'descr': '<f4', 'fortran_order': False, 'shape': (" + rows + ", " + columns + "), }";
    String padding = " ".repeat(rest - dictionary.length() - 1);
    return MAGIC_AND_VERSION + (char) rest + '\0' + dictionary + padding + '\n';
  }
}
