package weft.io;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.metadata.LogicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.LayerKind;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnSchema;
import java.io.EOFException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** One column of an open Parquet file, read in batches from its first row to its last. */
final class ParquetColumn {
  private static final int BATCH_ROWS = 1024;

  /** Every whole number below this is exact in a double. */
  private static final double LARGEST_EXACT = 0x1p53;

  private final ColumnSchema schema;
  private final ColumnReader reader;
  private long batchStart;
  private int batchRows;
  private int from;
  private int to;

  ParquetColumn(ParquetFileReader file, ColumnSchema schema) throws IOException {
    this.schema = schema;
    this.reader = file.buildColumnReader(schema.columnIndex()).batchSize(BATCH_ROWS).build();
  }

  static boolean holdsNumbers(ColumnSchema column) {
    return switch (column.logicalType()) {
      case null ->
          switch (column.type()) {
            case BOOLEAN, INT32, INT64, FLOAT, DOUBLE -> true;
            default -> false;
          };
      case LogicalType.IntType _, LogicalType.DecimalType _, LogicalType.Float16Type _ -> true;
      default -> false;
    };
  }

  /** Moves on to a row, and gives the number of its values, nulls among them. */
  int seek(long row) throws IOException {
    while (row >= batchStart + batchRows) {
      if (!reader.nextBatch()) {
        throw new EOFException("a column has fewer rows than the footer says");
      }
      batchStart += batchRows;
      batchRows = reader.getRecordCount();
    }
    from = (int) (row - batchStart);
    to = from + 1;
    for (int layer = 0; layer < reader.getLayerCount(); layer++) {
      if (reader.getLayerKind(layer) == LayerKind.REPEATED) {
        from = reader.getLayerOffsets(layer)[from];
        to = reader.getLayerOffsets(layer)[to];
      }
    }
    return to - from;
  }

  boolean isNull(int value) {
    return reader.getLeafValidity().isNull(from + value);
  }

  /** A value of the row as a number, or NaN. */
  double number(int value) throws IOException {
    int at = from + value;
    if (schema.logicalType() instanceof LogicalType.Float16Type) {
      return Float.float16ToFloat(bytes(at).order(LITTLE_ENDIAN).getShort());
    }
    return switch (schema.type()) {
      case FLOAT -> reader.getFloats()[at];
      case DOUBLE -> reader.getDoubles()[at];
      case BOOLEAN -> reader.getBooleans()[at] ? 1 : 0;
      default -> Numbers.parse(String.valueOf(text(value)).strip());
    };
  }

  /** A value of the row as text, or null for NaN, which is pandas' mark of a missing value. */
  @Nullable String text(int value) throws IOException {
    int at = from + value;
    LogicalType meaning = schema.logicalType();
    if (meaning instanceof LogicalType.DecimalType decimal) {
      return decimal(at, decimal.scale());
    }
    if (meaning instanceof LogicalType.UuidType) {
      ByteBuffer bits = bytes(at);
      return new UUID(bits.getLong(), bits.getLong()).toString();
    }
    if (meaning instanceof LogicalType.Float16Type) {
      return plain(number(value));
    }
    boolean unsigned = meaning instanceof LogicalType.IntType type && !type.isSigned();
    return switch (schema.type()) {
      case BOOLEAN -> Boolean.toString(reader.getBooleans()[at]);
      case FLOAT, DOUBLE -> plain(number(value));
      case INT32 ->
          unsigned
              ? Integer.toUnsignedString(reader.getInts()[at])
              : Integer.toString(reader.getInts()[at]);
      case INT64 ->
          unsigned
              ? Long.toUnsignedString(reader.getLongs()[at])
              : Long.toString(reader.getLongs()[at]);
      default -> UTF_8.newDecoder().decode(bytes(at)).toString();
    };
  }

  /** pandas turns a column of integers into floats as soon as one is missing. */
  private static @Nullable String plain(double number) {
    if (Double.isNaN(number)) {
      return null;
    }
    boolean isWhole = number == Math.rint(number) && Math.abs(number) < LARGEST_EXACT;
    return isWhole ? Long.toString((long) number) : Double.toString(number);
  }

  private String decimal(int at, int scale) {
    BigInteger digits =
        switch (schema.type()) {
          case INT32 -> BigInteger.valueOf(reader.getInts()[at]);
          case INT64 -> BigInteger.valueOf(reader.getLongs()[at]);
          default -> {
            int start = reader.getBinaryStarts()[at];
            yield new BigInteger(
                reader.getBinaryValues(), start, reader.getBinaryEnds()[at] - start);
          }
        };
    return new BigDecimal(digits, scale).toString();
  }

  private ByteBuffer bytes(int at) {
    int start = reader.getBinaryStarts()[at];
    return ByteBuffer.wrap(reader.getBinaryValues(), start, reader.getBinaryEnds()[at] - start);
  }
}
