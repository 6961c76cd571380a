package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/**
 * The sole right to write one path, and the hidden files beside it that bear its name. The system
 * ends the lock with its process, so whoever gets it may remove what an earlier holder left.
 */
final class OutputLock implements AutoCloseable {
  private static final long NANOS_PER_TRY = 20_000_000;
  private static final int MOST_RACES = 10;
  private static final int LONGEST_NAME = 200;

  /** Closing any channel to a file ends this process's lock on it, so none may open it twice. */
  private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

  private final Path target;
  private final Path file;
  private final Path oldAncestor;
  private @Nullable FileChannel channel;

  private OutputLock(Path target) {
    this.target = target;
    file = hidden(target, "lock");
    oldAncestor = StagedFolder.existingPart(Objects.requireNonNull(target.getParent()));
  }

  /**
   * Makes any missing parents, locks, and tidies up after a run that was killed.
   *
   * @param named what messages call the target
   */
  static OutputLock take(Path target, Path named, Duration patience) throws IOException {
    OutputLock lock = new OutputLock(target);
    long start = System.nanoTime();
    while (!lock.tryLock()) {
      WeftException.require(
          System.nanoTime() - start < patience.toNanos(),
          "%s: another weft run is writing it; wait for that one to end",
          named);
      LockSupport.parkNanos(NANOS_PER_TRY);
    }
    return lock;
  }

  /** One of the hidden names that belong to {@code target}. */
  static Path hidden(Path target, String role) {
    String name = target.getFileName().toString();
    boolean fits = name.getBytes(UTF_8).length <= LONGEST_NAME;
    return target.resolveSibling("." + (fits ? name : Sha256.of(name)) + ".weft-" + role);
  }

  static String randomName() {
    return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
  }

  /** A free name for unfinished work. */
  Path stagingPath() {
    return hidden(target, randomName());
  }

  /** Also removes the parents that it made, if they are still empty. */
  @Override
  public synchronized void close() {
    if (channel == null) {
      return;
    }
    try (FileChannel _ = channel) {
      Files.deleteIfExists(file);
      for (Path made = target.getParent();
          made != null && !made.equals(oldAncestor);
          made = made.getParent()) {
        Files.delete(made);
      }
    } catch (IOException _) {
      // A parent holds the result, or another run's work. A lock file that stays does no harm.
    } finally {
      channel = null;
      HELD.remove(file);
    }
  }

  private synchronized boolean tryLock() throws IOException {
    if (!HELD.add(file)) {
      return false;
    }
    try {
      for (int race = 1; ; race++) {
        try {
          return lockFile();
        } catch (NoSuchFileException e) {
          // Another run has just ended, and removed the file or its folder.
          if (race == MOST_RACES) {
            throw e;
          }
        }
      }
    } finally {
      if (channel == null) {
        HELD.remove(file);
      }
    }
  }

  private boolean lockFile() throws IOException {
    if (!Files.exists(target.getParent())) {
      Files.createDirectories(target.getParent());
    }
    FileChannel.open(file, CREATE, WRITE, NOFOLLOW_LINKS).close();
    Object key = fileKey();
    FileChannel opened = FileChannel.open(file, WRITE, NOFOLLOW_LINKS);
    try {
      try {
        if (opened.tryLock() == null) {
          return false;
        }
      } catch (IOException _) {
        // Some network file systems have no locks. There, what looks left over may be in use.
        channel = opened;
        return true;
      }
      if (!Objects.equals(key, fileKey())) {
        throw new NoSuchFileException(file.toString());
      }
      FolderSwap.undoHalfSwap(target, stagingPath());
      removeLeftovers();
      channel = opened;
      return true;
    } finally {
      if (channel == null) {
        opened.close();
      }
    }
  }

  private @Nullable Object fileKey() throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
  }

  private void removeLeftovers() {
    String prefix = hidden(target, "").getFileName().toString();
    Pattern staged = Pattern.compile(Pattern.quote(prefix) + "[0-9a-f]{8}");
    try (DirectoryStream<Path> leftovers =
        Files.newDirectoryStream(
            target.getParent(), path -> staged.matcher(path.getFileName().toString()).matches())) {
      for (Path leftover : leftovers) {
        if (Files.isDirectory(leftover, NOFOLLOW_LINKS)) {
          try (DirectoryStream<Path> files = Files.newDirectoryStream(leftover)) {
            for (Path inside : files) {
              Files.delete(inside);
            }
          }
        }
        Files.delete(leftover);
      }
    } catch (IOException _) {
      // They may be another user's, and stand in no run's way.
    }
  }
}
