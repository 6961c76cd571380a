package weft.io;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/**
 * An output folder that appears whole or not at all. Its files are written to a hidden folder
 * beside it, which takes its place once they are on disk. One run at a time may claim a folder.
 */
final class StagedFolder implements AutoCloseable {

  private final Path named;
  private final Path target;
  private final OutputLock lock;
  private final Function<Path, Set<String>> replaceable;
  private final List<String> written = new ArrayList<>();
  private final Thread onExit = new Thread(this::discard);
  private @Nullable Path staging;
  private boolean closed;

  /**
   * Fails at once unless {@code out} could be published.
   *
   * @param replaceable names the files of an existing folder that may be deleted
   */
  StagedFolder(Path out, Function<Path, Set<String>> replaceable) {
    this.named = out;
    this.replaceable = replaceable;
    try {
      this.target = resolve(out);
      refuseUnless(target.getParent() != null, "is the root folder");
      lock = OutputLock.take(target, out, Duration.ZERO);
    } catch (IOException e) {
      throw Messages.cannot("write", out, e);
    }
    try {
      filesToReplace();
      Files.delete(Files.createDirectory(lock.stagingPath()));
      Runtime.getRuntime().addShutdownHook(onExit);
    } catch (IOException | RuntimeException e) {
      lock.close();
      throw e instanceof IOException cause
          ? Messages.cannot("write", out, cause)
          : (RuntimeException) e;
    }
  }

  /** With links followed. */
  Path target() {
    return target;
  }

  /** Writes a file through to the disk, and gives its CRC-32C. */
  long write(String name, StagedFile.Content content) {
    try (FileChannel file = create(name)) {
      CheckedOutputStream checked =
          new CheckedOutputStream(Channels.newOutputStream(file), new CRC32C());
      OutputStream out = new BufferedOutputStream(checked, 1 << 16);
      content.writeTo(out);
      out.flush();
      file.force(true);
      return checked.getChecksum().getValue();
    } catch (IOException e) {
      throw Messages.cannot("write", named.resolve(name), e);
    }
  }

  /** Puts the written files in place. An exit waits for this, so it never lands between renames. */
  synchronized void publish() {
    try {
      Path finished = staging();
      sync(finished);

      moveIntoPlace(finished);
      staging = null;
      closed = true;
      sync(target.resolveSibling("."));
    } catch (IOException e) {
      throw Messages.cannot("write", named, e);
    }
  }

  @Override
  public void close() {
    discard();
    forget(onExit);
  }

  static void forget(Thread onExit) {
    try {
      Runtime.getRuntime().removeShutdownHook(onExit);
    } catch (IllegalStateException _) {
      // The process is already ending, and the hook finds nothing left to do.
    }
  }

  private synchronized FileChannel create(String name) throws IOException {
    FileChannel file = FileChannel.open(staging().resolve(name), CREATE_NEW, WRITE);
    written.add(name);
    return file;
  }

  private synchronized Path staging() throws IOException {
    WeftException.require(!closed, "%s: not written, because the run has ended", named);
    if (staging == null) {
      staging = Files.createDirectory(lock.stagingPath());
      var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old != null && Files.isDirectory(target)) {
        // A private folder must not come back readable by all.
        Files.setPosixFilePermissions(staging, old.readAttributes().permissions());
      }
    }
    return staging;
  }

  private synchronized void discard() {
    closed = true;
    try {
      if (staging != null) {
        delete(staging, written);
        staging = null;
      }
    } catch (IOException e) {
      throw Messages.cannot("remove the unfinished files", named, e);
    } finally {
      lock.close();
    }
  }

  private void moveIntoPlace(Path finished) throws IOException {
    List<String> old;
    try {
      old = filesToReplace();
    } catch (WeftException changed) {
      // The target changed during a run that may have taken hours, so its result is kept too.
      Path kept = target.resolveSibling(target.getFileName() + ".new-" + OutputLock.randomName());
      Files.move(finished, kept, ATOMIC_MOVE);
      throw new WeftException(changed.getMessage() + ". This run's result is in " + kept, changed);
    }
    if (old.isEmpty()) {
      Files.deleteIfExists(target);
      Files.move(finished, target, ATOMIC_MOVE);
      return;
    }
    FolderSwap.swap(finished, target);
    // The swap must reach the disk before the old files leave it.
    sync(target.resolveSibling("."));
    try {
      delete(finished, old);
    } catch (IOException _) {
      // The result is in place, and the next run tries again.
    }
  }

  /** The files now at the target. Fails unless the target is absent or may be replaced. */
  private List<String> filesToReplace() throws IOException {
    List<String> files = new ArrayList<>();
    if (!Files.exists(target, NOFOLLOW_LINKS)) {
      return files;
    }
    refuseUnless(Files.isDirectory(target, NOFOLLOW_LINKS), "exists and is not a folder");
    Set<String> ours = replaceable.apply(target);
    try (DirectoryStream<Path> entries = Files.newDirectoryStream(target)) {
      for (Path entry : entries) {
        String name = entry.getFileName().toString();
        refuseUnless(
            ours.contains(name) && Files.isRegularFile(entry, NOFOLLOW_LINKS),
            "holds " + Messages.quote(name) + ", which Weft will not delete");
        files.add(name);
      }
    }
    refuseUnless(Files.isWritable(target), "is read-only");
    // A rename would strand the user's shell in the one, and cannot move the other.
    refuseUnless(!Files.isSameFile(target, Path.of(".")), "is the current folder");
    refuseUnless(
        Files.getFileStore(target).equals(Files.getFileStore(target.getParent())),
        "is a mount point");
    return files;
  }

  private void refuseUnless(boolean condition, String cause) {
    WeftException.require(condition, "%s: %s; name a new folder with --out", named, cause);
  }

  /** Follows links, so that a link to a folder stays a link and the folder is replaced. */
  static Path resolve(Path out) throws IOException {
    Path absolute = out.toAbsolutePath();
    Path existing = existingPart(absolute);
    WeftException.require(Files.exists(existing), "%s: is a link that leads nowhere", existing);
    Path resolved = existing.toRealPath();
    for (int i = existing.getNameCount(); i < absolute.getNameCount(); i++) {
      String name = absolute.getName(i).toString();
      WeftException.require(!name.equals(".."), "%s: no such folder", resolved);
      resolved = resolved.resolve(name);
    }
    return resolved.normalize();
  }

  static Path existingPart(Path absolute) {
    Path path = absolute;
    while (!Files.exists(path, NOFOLLOW_LINKS) && path.getParent() != null) {
      path = path.getParent();
    }
    return path;
  }

  /** Never recursive: whatever else has appeared in the folder stays. */
  private static void delete(Path folder, List<String> files) throws IOException {
    for (String name : files) {
      Files.deleteIfExists(folder.resolve(name));
    }
    Files.deleteIfExists(folder);
  }

  static void sync(Path folder) {
    try (FileChannel channel = FileChannel.open(folder)) {
      channel.force(true);
    } catch (IOException _) {
      // Windows and some network file systems cannot sync a folder. The files are synced.
    }
  }
}
