package weft.io;

import static dev.hardwood.metadata.RepetitionType.REQUIRED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnBatch;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;

/** Writes small Parquet files. */
final class ParquetFiles {
  private ParquetFiles() {}

  /**
   * Each column is an array of strings, which may be null, of longs or doubles, or of lists of
   * floats or strings.
   */
  static Path write(Path file, String names, Object... columns) throws IOException {
    return write(file, CompressionCodec.SNAPPY, names, columns);
  }

  static Path write(Path file, CompressionCodec codec, String names, Object... columns)
      throws IOException {
    List<String> header = List.of(names.split(","));
    FileSchema.Builder schema = FileSchema.builder("rows");
    for (int i = 0; i < columns.length; i++) {
      declare(schema, header.get(i), columns[i]);
    }
    WriterConfig config = WriterConfig.builder().codec(codec).build();
    try (ParquetFileWriter writer =
        ParquetFileWriter.create(OutputFile.of(file), schema.build(), config)) {
      writer
          .columnWriter()
          .writeBatch(
              batch -> {
                for (int i = 0; i < columns.length; i++) {
                  fill(batch, i, header.get(i), columns[i]);
                }
              });
    }
    return file;
  }

  /** The texts between bars; a dash is null. */
  static @Nullable String[] texts(String joined) {
    @Nullable String[] texts = joined.split("\\|", -1);
    Arrays.setAll(texts, i -> "-".equals(texts[i]) ? null : texts[i]);
    return texts;
  }

  private static void declare(FileSchema.Builder schema, String name, Object column) {
    switch (column) {
      case long[] _ -> schema.addColumn(name, PhysicalType.INT64, REQUIRED);
      case double[] _ -> schema.addColumn(name, PhysicalType.DOUBLE, REQUIRED);
      case float[][] _ ->
          schema.list(name, REQUIRED, item -> item.primitive(PhysicalType.FLOAT, REQUIRED));
      case String[][] _ ->
          schema.list(name, REQUIRED, item -> item.primitive(PhysicalType.BYTE_ARRAY, REQUIRED));
      default ->
          schema.addColumn(
              name, PhysicalType.BYTE_ARRAY, RepetitionType.OPTIONAL, LogicalType.string());
    }
  }

  private static void fill(ColumnBatch batch, int index, String name, Object column) {
    switch (column) {
      case long[] values -> batch.longs(index, values);
      case double[] values -> batch.doubles(index, values);
      case float[][] lists -> {
        int[] offsets = offsets(Stream.of(lists).mapToInt(list -> list.length));
        FloatBuffer values = FloatBuffer.allocate(offsets[lists.length]);
        Stream.of(lists).forEach(values::put);
        batch.list(name, offsets).floats(index, values.array());
      }
      case String[][] lists ->
          batch
              .list(name, offsets(Stream.of(lists).mapToInt(list -> list.length)))
              .bytes(index, bytes(Stream.of(lists).flatMap(Stream::of)));
      default -> {
        String[] texts = (String[]) column;
        boolean[] nulls = new boolean[texts.length];
        IntStream.range(0, texts.length).forEach(row -> nulls[row] = texts[row] == null);
        batch.bytes(index, bytes(Stream.of(texts).map(String::valueOf)), nulls);
      }
    }
  }

  private static int[] offsets(IntStream lengths) {
    return Csr.countsToOffsets(IntStream.concat(lengths, IntStream.of(0)).toArray());
  }

  private static byte[][] bytes(Stream<String> texts) {
    return texts.map(text -> text.getBytes(UTF_8)).toArray(byte[][]::new);
  }
}
