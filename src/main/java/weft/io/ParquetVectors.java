package weft.io;

import static weft.core.WeftException.require;

import dev.hardwood.InputFile;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.reader.ColumnReaders;
import dev.hardwood.reader.ParquetFileReader;
import dev.hardwood.schema.ColumnProjection;
import dev.hardwood.schema.ColumnSchema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** The rows of Parquet files that have a column of ids and a column of lists of floats. */
final class ParquetVectors implements VectorRecords, AutoCloseable {
  private static final List<String> VECTOR_NAMES =
      List.of("embedding", "embeddings", "vector", "vectors", "features");

  private interface Step<T> {
    T run() throws IOException;
  }

  private final Path path;
  private final ParquetFileReader file;
  private final ColumnSchema idColumn;
  private final ColumnSchema vectorColumn;
  private final ColumnReaders batches;
  private final ColumnReader ids;
  private final ColumnReader vectors;
  private final int width;
  private String[] batchIds = {};
  private int inBatch = -1;
  private long row = -1;

  ParquetVectors(Path path, List<Path> parts) {
    this.path = path;
    this.file = guarded(path, () -> ParquetFileReader.openAll(InputFile.ofPaths(parts)));
    try {
      this.idColumn = column("ids", Documents.ID_NAMES, ParquetVectors::holdsIds);
      this.vectorColumn = column("lists of floats", VECTOR_NAMES, ParquetVectors::holdsVectors);
      ColumnProjection both =
          ColumnProjection.columns(
              idColumn.fieldPath().toString(), vectorColumn.fieldPath().toString());
      this.batches = guarded(path, () -> file.columnReaders(both));
      this.ids = batches.getColumnReader(idColumn.fieldPath().toString());
      this.vectors = batches.getColumnReader(vectorColumn.fieldPath().toString());
      require(nextBatch(), "%s: holds no vectors", path);
      this.width = offsets()[1] - offsets()[0];
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  @Override
  public String form() {
    return "Parquet with ids in %s and vectors in %s"
        .formatted(Messages.quote(name(idColumn)), Messages.quote(name(vectorColumn)));
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public @Nullable String next() {
    if (inBatch + 1 == batchIds.length && !nextBatch()) {
      return null;
    }
    row++;
    if (ids.getLeafValidity().isNull(++inBatch)) {
      throw new WeftException(where() + ": the id is null");
    }
    return batchIds[inBatch].strip();
  }

  @Override
  public void values(float[] out) {
    int start = offsets()[inBatch];
    int length = offsets()[inBatch + 1] - start;
    if (length != width) {
      throw new WeftException(where() + ": expected " + width + " values but found " + length);
    }
    if (vectorColumn.type() == PhysicalType.FLOAT) {
      System.arraycopy(vectors.getFloats(), start, out, 0, width);
    } else {
      double[] doubles = vectors.getDoubles();
      for (int i = 0; i < width; i++) {
        out[i] = (float) doubles[start + i];
      }
    }
    var validity = vectors.getLeafValidity();
    for (int i = 0; i < width; i++) {
      if (validity.isNull(start + i)) {
        throw new WeftException(where() + ": a value is null");
      }
    }
    requireFinite(out);
  }

  @Override
  public String where() {
    return path + ": row " + row;
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw Messages.cannot("read", path, e);
    }
  }

  private int[] offsets() {
    return vectors.getLayerOffsets(vectors.getLayerCount() - 1);
  }

  private boolean nextBatch() {
    if (!guarded(path, batches::nextBatch)) {
      return false;
    }
    inBatch = -1;
    batchIds = new String[ids.getRecordCount()];
    String[] texts = idColumn.type() == PhysicalType.BYTE_ARRAY ? ids.getStrings() : null;
    boolean unsigned =
        idColumn.logicalType() instanceof LogicalType.IntType type && !type.isSigned();
    for (int i = 0; i < batchIds.length; i++) {
      batchIds[i] = texts != null ? texts[i] : number(i, unsigned);
    }
    return batchIds.length > 0 || nextBatch();
  }

  private String number(int index, boolean unsigned) {
    if (idColumn.type() == PhysicalType.INT32) {
      int id = ids.getInts()[index];
      return unsigned ? Integer.toUnsignedString(id) : Integer.toString(id);
    }
    long id = ids.getLongs()[index];
    return unsigned ? Long.toUnsignedString(id) : Long.toString(id);
  }

  /** The suitable column that has a usual name, or else the only suitable one. */
  private ColumnSchema column(String what, List<String> usual, Predicate<ColumnSchema> suits) {
    List<ColumnSchema> columns = file.getFileSchema().getColumns();
    List<ColumnSchema> suitable = columns.stream().filter(suits).toList();
    int named = Columns.find(suitable.stream().map(ParquetVectors::name).toList(), usual);
    require(
        named != Columns.MISSING || suitable.size() == 1,
        "%s: expected one column of %s, or one named '%s', among %s",
        path,
        what,
        usual.getFirst(),
        Columns.list(columns.stream().map(ParquetVectors::name).toList()));
    return suitable.get(Math.max(0, named));
  }

  private static String name(ColumnSchema column) {
    return column.fieldPath().topLevelName();
  }

  private static boolean holdsIds(ColumnSchema column) {
    return column.maxRepetitionLevel() == 0
        && List.of(PhysicalType.BYTE_ARRAY, PhysicalType.INT32, PhysicalType.INT64)
            .contains(column.type());
  }

  private static boolean holdsVectors(ColumnSchema column) {
    return column.maxRepetitionLevel() == 1
        && (column.type() == PhysicalType.FLOAT || column.type() == PhysicalType.DOUBLE);
  }

  /** The library reports a damaged file with unchecked exceptions of several kinds. */
  private static <T> T guarded(Path path, Step<T> step) {
    try {
      return step.run();
    } catch (IOException | RuntimeException e) {
      String cause = Messages.escaped(String.valueOf(e.getMessage()));
      throw new WeftException(path + ": cannot read as Parquet: " + cause, e);
    }
  }
}
