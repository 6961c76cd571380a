package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.core.WeftException;

/**
 * Saves and loads models. Claim the folder before training and commit after it: the folder appears
 * whole or not at all, and an old model stays until the new one is complete.
 */
public final class ModelFolder implements AutoCloseable {
  private static final String TABLE = ".npy";
  private static final String LIST = ".txt";
  private static final int MOST_READS = 5;

  private final Path out;
  private final String manifest;
  private final StagedFolder folder;

  private ModelFolder(Path out, String manifest) {
    this.out = out;
    this.manifest = manifest;
    this.folder = new StagedFolder(out, old -> filesListedIn(old.resolve(manifest)));
  }

  /** Fails unless {@code out} can be written and is new, empty, or a model and nothing else. */
  public static ModelFolder claim(Path out) {
    return new ModelFolder(out, Manifest.FILE);
  }

  /** For new nodes' vectors. They replace only their like, and stay out of {@code model}. */
  public static ModelFolder claimForNewcomers(Path out, @Nullable Path model) {
    try {
      WeftException.require(
          model == null || !StagedFolder.resolve(out).startsWith(model.toRealPath()),
          "%s: is the model or lies inside it; name a new folder with --out",
          out);
    } catch (IOException e) {
      throw Messages.cannot("write", out, e);
    }
    WeftException.require(
        !Files.exists(out.resolve(Manifest.FILE)),
        "%s: holds a trained model; name a new folder with --out",
        out);
    return new ModelFolder(out, Manifest.NEWCOMERS_FILE);
  }

  Path target() {
    return folder.target();
  }

  public void commit(SavedModel model) {
    Map<String, String> checksums = new TreeMap<>();
    for (Map.Entry<String, Table> table : model.tables().entrySet()) {
      String name = table.getKey() + TABLE;
      String shown = out.resolve(name).toString();
      checksums.put(name, write(name, bytes -> Npy.write(table.getValue(), shown, bytes)));
    }
    for (Map.Entry<String, int[]> array : model.integers().entrySet()) {
      String name = array.getKey() + TABLE;
      checksums.put(name, write(name, bytes -> Npy.write(array.getValue(), bytes)));
    }
    for (Map.Entry<String, List<String>> list : model.lists().entrySet()) {
      String name = list.getKey() + LIST;
      checksums.put(name, write(name, bytes -> writeLines(list.getValue(), bytes)));
    }
    folder.write(manifest, new Manifest(model.description(), checksums)::write);
    folder.publish();
  }

  /** Removes whatever an unfinished commit has written. */
  @Override
  public void close() {
    folder.close();
  }

  /** Whether {@code path} claims to be a trained model. */
  public static boolean isModel(Path path) {
    FolderSwap.recover(path);
    return Files.exists(path.resolve(Manifest.FILE));
  }

  /** A model's description, without the time that its tables take. */
  public static Map<String, Object> describe(Path folder) {
    return Manifest.read(folder).description();
  }

  /** The description of what {@code embed} wrote; empty for any other path. */
  public static Map<String, Object> describeNewcomers(Path folder) {
    Path file = folder.resolve(Manifest.NEWCOMERS_FILE);
    return Files.isRegularFile(file) ? Manifest.readFile(file).description() : Map.of();
  }

  /** Loads one whole version of a model, and refuses one that is damaged or too new. */
  public static SavedModel read(Path folder) {
    for (int attempt = 0; attempt < MOST_READS; attempt++) {
      List<Object> version = versionOf(folder);
      try {
        return readOnce(folder);
      } catch (WeftException e) {
        if (version.equals(versionOf(folder))) {
          throw e;
        }
      }
    }
    throw new WeftException(folder + ": keeps being replaced while it is read; try again");
  }

  /** Changes whenever the folder is replaced. */
  private static List<Object> versionOf(Path folder) {
    try {
      var manifest = Files.readAttributes(folder.resolve(Manifest.FILE), BasicFileAttributes.class);
      return Arrays.asList(manifest.fileKey(), manifest.lastModifiedTime());
    } catch (IOException _) {
      return List.of();
    }
  }

  /** The checksums of one manifest tell a mixture of versions. */
  private static SavedModel readOnce(Path folder) {
    Manifest manifest = Manifest.read(folder);
    SavedModel model =
        new SavedModel(manifest.description(), new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
    manifest.checksums().forEach((name, checksum) -> load(folder, name, checksum, model));
    return model;
  }

  private static void load(Path folder, String name, String checksum, SavedModel model) {
    Path file = folder.resolve(name);
    String key = name.substring(0, name.lastIndexOf('.'));
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      if (name.endsWith(LIST)) {
        model.lists().put(key, NameList.read(in));
      } else {
        Npy.read(
            in,
            file,
            table -> model.tables().put(key, table),
            array -> model.integers().put(key, array));
      }
      WeftException.require(
          checksum.equals(Manifest.checksum(in.getChecksum().getValue())),
          "%s: is damaged: its checksum differs from the one in %s",
          file,
          Manifest.FILE);
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  private String write(String name, StagedFile.Content content) {
    if (!Manifest.isFileName(name)) {
      throw new IllegalArgumentException("not a name for a model's file: " + name);
    }
    return Manifest.checksum(folder.write(name, content));
  }

  static void writeLines(List<String> items, OutputStream out) throws IOException {
    for (String item : items) {
      if (item.indexOf('\n') >= 0 || item.indexOf('\r') >= 0) {
        throw new IllegalArgumentException("an item spans lines: " + Messages.quote(item));
      }
      out.write((item + "\n").getBytes(UTF_8));
    }
  }

  private static Set<String> filesListedIn(Path manifest) {
    Set<String> files = new HashSet<>();
    if (Files.isRegularFile(manifest)) {
      files.addAll(Manifest.readFile(manifest).checksums().keySet());
      files.add(manifest.getFileName().toString());
    }
    return files;
  }
}
