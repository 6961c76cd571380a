package weft.io;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Lists the folders that stand in for a file. */
final class Folders {
  private static final Set<String> CLUTTER = Set.of("Thumbs.db", "desktop.ini", "__MACOSX");
  private static final Pattern MARKER =
      Pattern.compile("_(SUCCESS|temporary|(common_)?metadata|(started|committed)_.*)");

  private Folders() {}

  /** In name order, without what is hidden and what file managers and Spark leave behind. */
  static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !isClutter(entry.getFileName().toString())).sorted().toList();
    } catch (IOException e) {
      throw Messages.cannot("read", folder, e);
    } catch (UncheckedIOException e) {
      throw Messages.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    }
  }

  private static boolean isClutter(String name) {
    return name.startsWith(".") || CLUTTER.contains(name) || MARKER.matcher(name).matches();
  }
}
