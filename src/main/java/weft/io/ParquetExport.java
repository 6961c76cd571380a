package weft.io;

import static dev.hardwood.metadata.RepetitionType.REQUIRED;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hardwood.OutputFile;
import dev.hardwood.metadata.CompressionCodec;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import dev.hardwood.schema.FileSchema;
import dev.hardwood.writer.ColumnEncoding;
import dev.hardwood.writer.ParquetFileWriter;
import dev.hardwood.writer.WriterConfig;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.List;
import weft.core.Table;
import weft.core.Workers;

/** Writes the columns {@code id} and {@code embedding}: a string, and a list of floats. */
final class ParquetExport {
  private static final int BATCH_VALUES = 1 << 17;
  private static final long ROW_GROUP_BYTES = 1 << 25;

  private ParquetExport() {}

  static void write(List<String> ids, Table table, Workers workers, OutputStream out)
      throws IOException {
    FileSchema schema =
        FileSchema.builder("vectors")
            .addColumn("id", PhysicalType.BYTE_ARRAY, REQUIRED, LogicalType.string())
            .list("embedding", REQUIRED, element -> element.primitive(PhysicalType.FLOAT, REQUIRED))
            .build();
    // Trained floats neither repeat nor compress.
    WriterConfig config =
        WriterConfig.builder()
            .codec(CompressionCodec.UNCOMPRESSED)
            .encoding(ColumnEncoding.PLAIN)
            .rowGroupBufferTargetBytes(ROW_GROUP_BYTES)
            .build();
    int dim = table.columns();
    int batchRows = Math.ceilDiv(BATCH_VALUES, dim);
    try (ParquetFileWriter writer = ParquetFileWriter.create(new Sink(out), schema, config)) {
      for (int from = 0, rows; from < table.rows(); from += rows) {
        workers.stopIfCancelled();
        rows = Math.min(batchRows, table.rows() - from);
        byte[][] names =
            ids.subList(from, from + rows).stream()
                .map(id -> id.getBytes(UTF_8))
                .toArray(byte[][]::new);
        int[] offsets = new int[rows + 1];
        Arrays.setAll(offsets, row -> row * dim);
        float[] values = new float[rows * dim];
        MemorySegment.copy(
            table.data(), JAVA_FLOAT, (long) from * dim * Float.BYTES, values, 0, values.length);
        writer
            .columnWriter()
            .writeBatch(
                batch -> batch.bytes(0, names).list("embedding", offsets).floats(1, values));
      }
    }
  }

  /** The stream's owner creates, closes and discards the file. */
  private static final class Sink implements OutputFile {
    private final WritableByteChannel channel;
    private long position;

    Sink(OutputStream out) {
      this.channel = Channels.newChannel(out);
    }

    @Override
    public void write(ByteBuffer bytes) throws IOException {
      while (bytes.hasRemaining()) {
        position += channel.write(bytes);
      }
    }

    @Override
    public long position() {
      return position;
    }

    @Override
    public void create() {}

    @Override
    public void close() {}

    @Override
    public void discard() {}
  }
}
