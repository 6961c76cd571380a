package weft.io;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;

/**
 * Lets two folders change places. Linux does that in one step on its local file systems. Elsewhere
 * it takes renames, and the next run to open the target mends a kill between them.
 */
final class FolderSwap {
  private static final int AT_FDCWD = -100;
  private static final int RENAME_EXCHANGE = 2;

  private FolderSwap() {}

  /** The caller holds the target's {@link OutputLock}. */
  static void swap(Path staged, Path target) throws IOException {
    if (!exchange(staged, target)) {
      byRenames(staged, target);
    }
  }

  /** Says whether the system could. If not, nothing has changed. */
  static boolean exchange(Path one, Path other) {
    Linker linker = Linker.nativeLinker();
    Optional<MemorySegment> renameat2 = linker.defaultLookup().find("renameat2");
    if (renameat2.isEmpty()) {
      return false;
    }
    var type = FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS, JAVA_INT, ADDRESS, JAVA_INT);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment from = arena.allocateFrom(one.toString());
      MemorySegment to = arena.allocateFrom(other.toString());
      var call = linker.downcallHandle(renameat2.get(), type);
      return (int) call.invokeExact(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE) == 0;
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call renameat2", e);
    }
  }

  static void byRenames(Path staged, Path target) throws IOException {
    Files.move(target, aside(target), ATOMIC_MOVE);
    try {
      Files.move(staged, target, ATOMIC_MOVE);
    } finally {
      undoHalfSwap(target, staged);
    }
  }

  /** A folder that was put aside goes back, or to {@code spare} if its place is taken. */
  static void undoHalfSwap(Path target, Path spare) throws IOException {
    if (Files.isDirectory(aside(target), NOFOLLOW_LINKS)) {
      Files.move(aside(target), Files.exists(target, NOFOLLOW_LINKS) ? spare : target, ATOMIC_MOVE);
    }
  }

  /** For readers: brings back a folder that is missing because its writer was killed. */
  static void recover(Path folder) {
    if (Files.exists(folder)) {
      return;
    }
    try {
      Path path = folder.toAbsolutePath();
      Path target =
          Files.isSymbolicLink(path) ? path.resolveSibling(Files.readSymbolicLink(path)) : path;
      if (Files.exists(aside(target))) {
        OutputLock.take(StagedFolder.resolve(target), folder, Duration.ofSeconds(2)).close();
      }
    } catch (IOException e) {
      throw Messages.cannot("bring back the model that a killed run put aside", folder, e);
    }
  }

  private static Path aside(Path target) {
    return OutputLock.hidden(target, "old");
  }
}
