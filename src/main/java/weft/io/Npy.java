package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.core.Table;
import weft.core.WeftException;

/**
 * Arrays in NumPy's format, version 1.0: a magic string, the length of the rest of the header, a
 * Python dictionary padded with spaces, and then little-endian values: a table's float32 row by
 * row, or one dimension of int32.
 */
final class Npy {
  /** Enough for any shape, and a multiple of 64 as the format asks. */
  private static final int HEADER_BYTES = 128;

  private static final String MAGIC_AND_VERSION = "\u0093NUMPY\1\0";
  private static final int CHUNK_VALUES = 1 << 16;

  private Npy() {}

  /** Refuses a value that is not finite, calling the table {@code name}. */
  static void write(Table table, String name, OutputStream out) throws IOException {
    out.write(tableHeader(table.rows(), table.columns()).getBytes(ISO_8859_1));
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

  static void write(int[] values, OutputStream out) throws IOException {
    out.write(integersHeader(values.length).getBytes(ISO_8859_1));
    ByteBuffer bytes = ByteBuffer.allocate(CHUNK_VALUES * Integer.BYTES).order(LITTLE_ENDIAN);
    for (int done = 0, count; done < values.length; done += count) {
      count = Math.min(CHUNK_VALUES, values.length - done);
      bytes.asIntBuffer().put(values, done, count);
      out.write(bytes.array(), 0, count * Integer.BYTES);
    }
  }

  /** Reads what either {@code write} wrote to {@code file}, and nothing else. */
  static void read(InputStream in, Path file, Consumer<Table> ifTable, Consumer<int[]> ifIntegers)
      throws IOException {
    String header = new String(in.readNBytes(HEADER_BYTES), ISO_8859_1);
    Matcher shape = Pattern.compile("\\((\\d{1,10}),(?: (\\d{1,10}))?\\)").matcher(header);
    if (!shape.find()) {
      throw damaged(file);
    }
    boolean isTable = shape.group(2) != null;
    int rows = (int) Long.parseLong(shape.group(1));
    int columns = isTable ? (int) Long.parseLong(shape.group(2)) : 1;
    if (!header.equals(isTable ? tableHeader(rows, columns) : integersHeader(rows))
        || Files.size(file) != HEADER_BYTES + (long) rows * columns * Float.BYTES) {
      throw damaged(file);
    }
    if (isTable) {
      Table table = Table.zeros(rows, columns);
      fill(table.data(), JAVA_FLOAT, in);
      ifTable.accept(table);
    } else {
      int[] integers = new int[rows];
      fill(MemorySegment.ofArray(integers), JAVA_INT, in);
      ifIntegers.accept(integers);
    }
  }

  private static void fill(MemorySegment values, ValueLayout type, InputStream in)
      throws IOException {
    ValueLayout stored = type.withOrder(LITTLE_ENDIAN).withByteAlignment(1);
    byte[] bytes = new byte[CHUNK_VALUES * Float.BYTES];
    for (long done = 0; done < values.byteSize(); done += bytes.length) {
      int count = (int) Math.min(bytes.length, values.byteSize() - done);
      new DataInputStream(in).readFully(bytes, 0, count);
      MemorySegment.copy(
          MemorySegment.ofArray(bytes), stored, 0, values, type, done, count / type.byteSize());
    }
  }

  private static WeftException damaged(Path file) {
    return new WeftException(file + ": is damaged: it is cut off, or its header has changed");
  }

  private static String tableHeader(int rows, int columns) {
    return header("<f4", rows + ", " + columns);
  }

  private static String integersHeader(int count) {
    return header("<i4", count + ",");
  }

  private static String header(String type, String shape) {
    int rest = HEADER_BYTES - MAGIC_AND_VERSION.length() - Short.BYTES;
    String dictionary =
        "{'descr': '" + type + "', 'fortran_order': False, 'shape': (" + shape + "), }";
    String padding = " ".repeat(rest - dictionary.length() - 1);
    return MAGIC_AND_VERSION + (char) rest + '\0' + dictionary + padding + '\n';
  }
}
