package weft.batch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;
import weft.io.Messages;

/**
 * The runs that are done, one line of JSON each, on disk before the next one starts. It is only
 * ever added to, and one process at a time holds it.
 */
public final class Journal implements AutoCloseable {
  public static final String FILE = "done.jsonl";

  private final Path file;
  private final FileChannel channel;
  private final Map<String, Outcome> done = new HashMap<>();

  /** By a product's file name, the run that wrote it last. */
  private final Map<String, String> writers = new HashMap<>();

  private Journal(Path file) throws IOException {
    this.file = file;
    channel = FileChannel.open(file, CREATE, READ, WRITE);
    try {
      WeftException.require(tryLock(), "%s: another weft run is using it", file);
      String lines = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
      for (String line : lines.lines().toList()) {
        remember(line);
      }
      if (!lines.isEmpty() && !lines.endsWith("\n")) {
        append("");
      }
    } catch (IOException | RuntimeException e) {
      channel.close();
      throw e;
    }
  }

  /** The folder must be new, empty, or an earlier run's. */
  public static Journal open(Path folder) {
    Path file = folder.resolve(FILE);
    try {
      Files.createDirectories(folder);
      try (var entries = Files.list(folder)) {
        WeftException.require(
            Files.exists(file) || entries.findAny().isEmpty(),
            "%s: holds files, but no earlier run's; name a new folder with --out",
            folder);
      }
      return new Journal(file);
    } catch (IOException e) {
      throw Messages.cannot("write", folder, e);
    }
  }

  synchronized @Nullable Outcome find(String key) {
    return done.get(key);
  }

  synchronized void add(String key, Outcome outcome) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("run", key);
    fields.put("scores", outcome.scores());
    fields.put("seconds", outcome.seconds());
    fields.put("device", outcome.device());
    fields.put("message", outcome.message());
    try {
      append(JSON.std.asString(fields));
    } catch (IOException e) {
      throw Messages.cannot("write", file, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Messages.cannot("write", file, e);
    }
  }

  private boolean tryLock() throws IOException {
    try {
      return channel.tryLock() != null;
    } catch (OverlappingFileLockException _) {
      return false;
    }
  }

  private void append(String line) throws IOException {
    Channels.newOutputStream(channel).write((line + "\n").getBytes(UTF_8));
    channel.force(false);
  }

  /** When inputs go back to what they were, the product that they gave is no longer there. */
  private void forgetEarlierWriter(String product, String key) {
    if (!product.isEmpty()) {
      done.remove(writers.put(product.substring(product.lastIndexOf('/') + 1), key));
    }
  }

  private void remember(String line) throws IOException {
    try {
      Map<String, Object> fields = line.isBlank() ? Map.of() : JSON.std.mapFrom(line);
      if (fields.get("run") instanceof String key
          && fields.get("scores") instanceof Map<?, ?> saved
          && fields.get("seconds") instanceof Number seconds
          && fields.get("device") instanceof String device
          && fields.get("message") instanceof String message) {
        Map<String, Double> scores = new LinkedHashMap<>();
        // NaN is saved as text.
        saved.forEach(
            (name, score) ->
                scores.put(name + "", score instanceof Number n ? n.doubleValue() : Double.NaN));
        forgetEarlierWriter(message, key);
        done.put(
            key, new Outcome(Outcome.Status.DONE, scores, seconds.doubleValue(), device, message));
      }
    } catch (JsonProcessingException _) {
      // A crash cut the line short, so its run is made again.
    }
  }
}
