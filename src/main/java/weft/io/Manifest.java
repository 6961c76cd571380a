package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import weft.core.WeftException;

/**
 * {@code model.json}: the field {@code format}, the model's description, under {@code files} the
 * CRC-32C of every other file, and last, as {@code crc32c}, that of its own bytes before that
 * field's name. The earliest models lack the last.
 */
record Manifest(Map<String, Object> description, Map<String, String> checksums) {
  static final String FILE = "model.json";

  /** In what {@code embed} writes, so that such a folder is never taken for a model. */
  static final String NEWCOMERS_FILE = "embed.json";

  private static final int VERSION = 1;
  private static final String FORMAT = "format";
  private static final String FILES = "files";
  private static final String CHECKSUM = "crc32c";

  /** Other programs keep whole models in a file of this name. */
  private static final long MOST_BYTES = 1 << 26;

  Manifest {
    if (description.containsKey(FORMAT) || description.containsKey(FILES)) {
      throw new IllegalArgumentException("a description cannot hold 'format' or 'files'");
    }
  }

  static String checksum(long crc) {
    return HexFormat.of().toHexDigits((int) crc);
  }

  /** Whether a model may have a file of this name. It cannot lead out of the folder. */
  static boolean isFileName(String name) {
    return name.matches("[\\w-]+\\.(npy|txt)");
  }

  void write(OutputStream out) throws IOException {
    Map<String, Object> files = new TreeMap<>();
    checksums.forEach((name, checksum) -> files.put(name, Map.of(CHECKSUM, checksum)));
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put(FORMAT, VERSION);
    fields.putAll(description);
    fields.put(FILES, files);
    fields.put(CHECKSUM, "");
    String json = JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(fields);
    out.write(sealed(json.getBytes(UTF_8)));
  }

  /** The same bytes up to the last field named as a checksum, which then is theirs. */
  private static byte[] sealed(byte[] json) {
    String bytes = new String(json, ISO_8859_1);
    String name = '"' + CHECKSUM + '"';
    int end = Math.max(0, bytes.lastIndexOf(name));
    CRC32C crc = new CRC32C();
    crc.update(json, 0, end);
    return (bytes.substring(0, end) + name + " : \"" + checksum(crc.getValue()) + "\"\n}\n")
        .getBytes(ISO_8859_1);
  }

  static Manifest read(Path folder) {
    Path file = folder.resolve(FILE);
    FolderSwap.recover(folder);
    WeftException.require(Files.isDirectory(folder), "%s: no such model folder", folder);
    WeftException.require(
        Files.isRegularFile(file), "%s: is not a Weft model: it has no %s", folder, FILE);
    return readFile(file);
  }

  static Manifest readFile(Path file) {
    byte[] bytes = bytesOf(file);
    SequencedMap<String, Object> fields = parse(bytes, file);
    if (!(fields.remove(FORMAT) instanceof Integer version) || version < 1) {
      throw damaged(file);
    }
    WeftException.require(
        version <= VERSION,
        "%s: the model has format %d, but this Weft reads only up to %d; use a newer Weft",
        file,
        version,
        VERSION);
    boolean isUnsealed = !fields.isEmpty() && fields.lastEntry().getKey().equals(FILES);
    if (!isUnsealed && !Arrays.equals(bytes, sealed(bytes))) {
      throw damaged(file);
    }
    fields.remove(CHECKSUM);
    if (!(fields.remove(FILES) instanceof Map<?, ?> files)) {
      throw damaged(file);
    }
    Map<String, String> checksums = new TreeMap<>();
    for (Map.Entry<?, ?> entry : files.entrySet()) {
      if (!(entry.getKey() instanceof String name
          && isFileName(name)
          && entry.getValue() instanceof Map<?, ?> facts
          && facts.get(CHECKSUM) instanceof String checksum)) {
        throw damaged(file);
      }
      checksums.put(name, checksum);
    }
    return new Manifest(fields, checksums);
  }

  private static byte[] bytesOf(Path file) {
    try {
      return Files.size(file) > MOST_BYTES ? new byte[0] : Files.readAllBytes(file);
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  private static SequencedMap<String, Object> parse(byte[] bytes, Path file) {
    try {
      Map<String, Object> fields = JSON.std.mapFrom(bytes);
      if (fields == null) {
        throw damaged(file);
      }
      return new LinkedHashMap<>(fields);
    } catch (IOException e) {
      throw damaged(file);
    }
  }

  private static WeftException damaged(Path file) {
    return new WeftException(file + ": is damaged, or was not written by Weft");
  }
}
