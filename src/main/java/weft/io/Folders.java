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
  static final String PART = "part-";

  private static final Pattern NUMBERED_PART = Pattern.compile(PART + "([mr]-)?[0-9].*");
  private static final Set<String> CLUTTER = Set.of("Thumbs.db", "desktop.ini", "__MACOSX");
  private static final Pattern MARKER =
      Pattern.compile("_(SUCCESS|temporary|(common_)?metadata|(started|committed)_.*)");

  private Folders() {}

  /** In name order, without what is hidden and what file managers and Spark leave behind. */
  static List<Path> entries(Path folder) {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.filter(entry -> !isClutter(name(entry))).sorted().toList();
    } catch (IOException e) {
      throw Messages.cannot("read", folder, e);
    } catch (UncheckedIOException e) {
      throw Messages.cannot("read", folder, Objects.requireNonNull(e.getCause()));
    }
  }

  /** Whether it is meant as one file in parts. A {@code part-time.txt} among others is not. */
  static boolean holdsParts(Path folder) {
    List<String> names = entries(folder).stream().map(Folders::name).toList();
    return names.stream().anyMatch(NUMBERED_PART.asMatchPredicate())
        || (!names.isEmpty() && names.stream().allMatch(name -> name.startsWith(PART)));
  }

  static String name(Path entry) {
    return entry.getFileName().toString();
  }

  private static boolean isClutter(String name) {
    return name.startsWith(".") || CLUTTER.contains(name) || MARKER.matcher(name).matches();
  }
}
