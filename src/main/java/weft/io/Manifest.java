package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import weft.core.WeftException;

/**
 * {@code model.json}: the field {@code format}, the model's description, and under {@code files}
 * the CRC-32C of every other file.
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
    String json = JSON.std.with(JSON.Feature.PRETTY_PRINT_OUTPUT).asString(fields);
    out.write((json + "\n").getBytes(UTF_8));
  }

  static Manifest read(Path folder) {
    Path file = folder.resolve(FILE);
    WeftException.require(Files.isDirectory(folder), "%s: no such model folder", folder);
    WeftException.require(
        Files.isRegularFile(file), "%s: is not a Weft model: it has no %s", folder, FILE);
    return readFile(file);
  }

  static Manifest readFile(Path file) {
    Map<String, Object> fields = parse(file);
    if (!(fields.remove(FORMAT) instanceof Integer version) || version < 1) {
      throw damaged(file);
    }
    WeftException.require(
        version <= VERSION,
        "%s: the model has format %d, but this Weft reads only up to %d; use a newer Weft",
        file,
        version,
        VERSION);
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

  private static Map<String, Object> parse(Path file) {
    try {
      Map<String, Object> fields =
          Files.size(file) > MOST_BYTES ? null : JSON.std.mapFrom(Files.readAllBytes(file));
      if (fields == null) {
        throw damaged(file);
      }
      return new LinkedHashMap<>(fields);
    } catch (JsonProcessingException e) {
      throw damaged(file);
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  private static WeftException damaged(Path file) {
    return new WeftException(file + ": is damaged, or was not written by Weft");
  }
}
