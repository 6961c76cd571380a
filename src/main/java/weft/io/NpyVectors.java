package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** The rows of a NumPy array, named by a list of ids. It is mapped, for Fortran order's sake. */
final class NpyVectors implements VectorRecords {
  private final Path path;
  private final NpyHeader header;
  private final IdList list;
  private final List<String> ids;
  private final Arena arena = Arena.ofConfined();
  private final MemorySegment stored;
  private final byte[] bytes;
  private int row = -1;

  NpyVectors(Path path, Path idFile) {
    this.path = path;
    NodeIds names = new NodeIds();
    this.list = IdList.read(idFile, UTF_8, names);
    this.ids = names.list();
    try (InputStream in = Files.newInputStream(path);
        FileChannel file = FileChannel.open(path)) {
      this.header = NpyHeader.read(in, path);
      WeftException.require(
          header.rows() == list.nodes().length,
          "%s: has %s, but %s has %s",
          path,
          Messages.count(header.rows(), "row"),
          idFile,
          Messages.count(list.nodes().length, "id"));
      this.bytes = new byte[header.columns() * header.valueBytes()];
      long size = (long) header.rows() * bytes.length;
      this.stored = file.map(FileChannel.MapMode.READ_ONLY, file.size() - size, size, arena);
    } catch (IOException e) {
      throw Messages.cannot("read", path, e);
    }
  }

  @Override
  public String form() {
    return "a NumPy array of float" + 8 * header.valueBytes() + " with ids in " + list.path();
  }

  @Override
  public int width() {
    return header.columns();
  }

  @Override
  public @Nullable String next() {
    return ++row < header.rows() ? ids.get(list.nodes()[row]) : null;
  }

  @Override
  public void values(float[] out) {
    MemorySegment target = MemorySegment.ofArray(bytes);
    long size = header.valueBytes();
    if (header.byColumn()) {
      for (long column = 0; column < out.length; column++) {
        MemorySegment.copy(
            stored, (column * header.rows() + row) * size, target, column * size, size);
      }
    } else {
      MemorySegment.copy(stored, (long) row * bytes.length, target, 0, bytes.length);
    }
    header.decode(bytes, out);
    requireFinite(out);
  }

  @Override
  public String where() {
    return path + ": row " + row;
  }

  @Override
  public String sha256() {
    return Sha256.ofFiles(List.of(path, list.path()));
  }

  @Override
  public void close() {
    arena.close();
  }
}
