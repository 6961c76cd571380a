package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG_UNALIGNED;
import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static weft.core.WeftException.require;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import weft.core.Table;
import weft.core.WeftException;

/**
 * A checkpoint on disk: a first line, the tables' bytes, an index, the index's length and a CRC-32C
 * of all before it. The index has the texts that describe the run, and then each table's name and
 * shape. An open one is mapped, so resuming needs no memory for a second copy.
 */
public final class CheckpointFile implements AutoCloseable {
  private static final byte[] MAGIC = "Weft checkpoint\n".getBytes(US_ASCII);
  private static final ValueLayout.OfLong NUMBER = JAVA_LONG_UNALIGNED.withOrder(BIG_ENDIAN);
  private static final int CHUNK = 1 << 18;

  private final Arena arena = Arena.ofShared();
  private final Map<String, String> run = new LinkedHashMap<>();
  private final Map<String, Table> tables = new LinkedHashMap<>();

  private CheckpointFile() {}

  /** Where the checkpoint of a model lies: beside it, and so behind any link to it. */
  public static Path beside(ModelFolder model) {
    return model.target().resolveSibling(model.target().getFileName() + ".checkpoint");
  }

  /** Refuses a file that Weft did not write, and which it must therefore leave alone. */
  public static boolean exists(Path file) {
    if (!Files.exists(file)) {
      return false;
    }
    String foreign = "%s: is not a checkpoint, but has the name of this run's; move it away";
    require(Files.isRegularFile(file), foreign, file);
    try (InputStream in = Files.newInputStream(file)) {
      require(Arrays.equals(in.readNBytes(MAGIC.length), MAGIC), foreign, file);
      return true;
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  public static void delete(Path file) {
    try {
      if (exists(file)) {
        Files.delete(file);
      }
    } catch (IOException e) {
      throw Messages.cannot("remove", file, e);
    }
  }

  /** Removes what a run left that was killed while it wrote. */
  public static void tidy(Path file) {
    boolean _ = exists(file);
    StagedFile _ = StagedFile.claim(file, List.of());
  }

  /** Replaces the file or leaves it as it was. Only its owner may read it. */
  public static void write(
      Path file, Map<String, String> run, Consumer<BiConsumer<String, Table>> tables) {
    boolean _ = exists(file);
    StagedFile.claim(file, List.of())
        .writePrivately(
            stream -> {
              CheckedOutputStream checked = new CheckedOutputStream(stream, new CRC32C());
              DataOutputStream out = new DataOutputStream(checked);
              ByteArrayOutputStream indexBytes = new ByteArrayOutputStream();
              DataOutputStream index = new DataOutputStream(indexBytes);
              index.writeInt(run.size());
              for (Map.Entry<String, String> entry : run.entrySet()) {
                index.writeUTF(entry.getKey());
                index.writeUTF(entry.getValue());
              }
              out.write(MAGIC);
              byte[] chunk = new byte[CHUNK];
              tables.accept((name, table) -> append(name, table, chunk, out, index));
              indexBytes.writeTo(out);
              out.writeLong(indexBytes.size());
              out.writeLong(checked.getChecksum().getValue());
            });
  }

  /** Refuses a damaged file. */
  public static CheckpointFile open(Path file) {
    CheckpointFile opened = new CheckpointFile();
    try (FileChannel channel = FileChannel.open(file)) {
      MemorySegment bytes =
          channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), opened.arena);
      if (isWhole(bytes)) {
        opened.readIndex(bytes);
        return opened;
      }
    } catch (IOException e) {
      opened.close();
      throw Messages.cannot("read", file, e);
    }
    opened.close();
    throw new WeftException(file + ": is damaged; --restart discards it");
  }

  /** What was said of the run that wrote it. */
  public Map<String, String> run() {
    return run;
  }

  /** In the order of writing. They are read-only, and end with this object. */
  public Map<String, Table> tables() {
    return tables;
  }

  @Override
  public void close() {
    arena.close();
  }

  private static void append(
      String name, Table table, byte[] chunk, DataOutputStream out, DataOutputStream index) {
    try {
      index.writeUTF(name);
      index.writeInt(table.rows());
      index.writeInt(table.columns());
      long size = (long) table.rows() * table.columns() * Float.BYTES;
      for (long done = 0; done < size; done += CHUNK) {
        int count = (int) Math.min(CHUNK, size - done);
        MemorySegment.copy(table.data(), JAVA_BYTE, done, chunk, 0, count);
        out.write(chunk, 0, count);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
  }

  private static boolean isWhole(MemorySegment bytes) {
    long end = bytes.byteSize() - Long.BYTES;
    CRC32C checksum = new CRC32C();
    for (long done = 0; done < end; done += CHUNK) {
      checksum.update(bytes.asSlice(done, Math.min(CHUNK, end - done)).asByteBuffer());
    }
    return end > MAGIC.length + Long.BYTES && bytes.get(NUMBER, end) == checksum.getValue();
  }

  private void readIndex(MemorySegment bytes) throws IOException {
    long end = bytes.byteSize() - 2 * Long.BYTES;
    long length = bytes.get(NUMBER, end);
    byte[] indexBytes = bytes.asSlice(end - length, length).toArray(JAVA_BYTE);
    DataInputStream index = new DataInputStream(new ByteArrayInputStream(indexBytes));
    for (int left = index.readInt(); left > 0; left--) {
      run.put(index.readUTF(), index.readUTF());
    }
    for (long at = MAGIC.length; index.available() > 0; ) {
      String name = index.readUTF();
      int rows = index.readInt();
      int columns = index.readInt();
      long size = (long) rows * columns * Float.BYTES;
      tables.put(name, new Table(rows, columns, bytes.asSlice(at, size)));
      at += size;
    }
  }
}
