package weft.io;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static weft.core.WeftException.require;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.core.Csr;

/**
 * What a NumPy file says of its table of floats.
 *
 * @param byColumn the values are in Fortran order
 */
record NpyHeader(int rows, int columns, int valueBytes, ByteOrder order, boolean byColumn) {
  static final String MAGIC = "\u0093NUMPY";

  private static final int LONGEST_DICTIONARY = 1 << 16;
  private static final int MOST_ROWS = Csr.MOST_ENTRIES / Double.BYTES;

  static boolean begins(Path file) {
    return TextSource.begins(file, MAGIC);
  }

  /** Leaves {@code in} at the first value, and has checked that the file holds them all. */
  static NpyHeader read(InputStream in, Path file) throws IOException {
    byte[] start = take(in, MAGIC.length() + 2, file).array();
    boolean isFirstVersion = start[MAGIC.length()] == 1;
    ByteBuffer size = take(in, isFirstVersion ? Short.BYTES : Integer.BYTES, file);
    int length = isFirstVersion ? size.getChar() : size.getInt();
    String dictionary = new String(take(in, length, file).array(), ISO_8859_1).strip();
    Matcher type = Pattern.compile("'descr': *'([<>])f([248])'").matcher(dictionary);
    Matcher shape = Pattern.compile("\\((\\d{1,18}), *(\\d{1,18}),? *\\)").matcher(dictionary);
    require(
        type.find() && shape.find(),
        "%s: expected a two-dimensional array of float16, float32 or float64, but found %s",
        file,
        Messages.quote(dictionary.replaceAll("['{}]|fortran_order': \\w+, ", "")));
    long rows = Long.parseLong(shape.group(1));
    long columns = Long.parseLong(shape.group(2));
    require(
        rows <= MOST_ROWS && columns <= FeatureShape.MOST_COLUMNS,
        "%s: %d rows of %d values are past the limit of %,d rows of %,d",
        file,
        rows,
        columns,
        MOST_ROWS,
        FeatureShape.MOST_COLUMNS);
    int valueBytes = Integer.parseInt(type.group(2));
    long expected = start.length + size.capacity() + length + rows * columns * valueBytes;
    require(
        Files.size(file) == expected,
        "%s: is damaged or cut off: it has %d bytes, and its header promises %d",
        file,
        Files.size(file),
        expected);
    return new NpyHeader(
        (int) rows,
        (int) columns,
        valueBytes,
        type.group(1).equals("<") ? LITTLE_ENDIAN : BIG_ENDIAN,
        Pattern.compile("'fortran_order': *True").matcher(dictionary).find());
  }

  void decode(byte[] bytes, float[] values) {
    ByteBuffer stored = ByteBuffer.wrap(bytes).order(order);
    if (valueBytes == Float.BYTES) {
      stored.asFloatBuffer().get(values);
      return;
    }
    for (int i = 0; i < values.length; i++) {
      values[i] =
          valueBytes == Double.BYTES
              ? (float) stored.getDouble()
              : Float.float16ToFloat(stored.getShort());
    }
  }

  private static ByteBuffer take(InputStream in, int count, Path file) throws IOException {
    byte[] bytes = in.readNBytes(Math.clamp(count, 0, LONGEST_DICTIONARY));
    require(bytes.length == count, "%s: is damaged or cut off in its header", file);
    return ByteBuffer.wrap(bytes).order(LITTLE_ENDIAN);
  }
}
