package weft.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.nio.file.attribute.PosixFilePermission.OWNER_READ;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;
import static weft.core.WeftException.require;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFileAttributeView;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;

/** An output file that appears whole or not at all: it is written nearby, and then renamed. */
public final class StagedFile {
  /** Writes a file. It need not flush, and must not close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /** A file is locked only while it is written, so another run waits its turn. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private final Path named;
  private final Path target;

  private StagedFile(Path named, Path target) {
    this.named = named;
    this.target = target;
  }

  /**
   * Fails at once unless {@code out} could be written. It may replace a file, but none of {@code
   * inputs} or of their folders, and may not lie in a model.
   */
  public static StagedFile claim(Path out, Collection<Path> inputs) {
    try {
      require(
          !Files.exists(out) || Files.isRegularFile(out),
          "%s: exists and is not a plain file; name a new file",
          out);
      Path target = StagedFolder.resolve(out);
      require(!Files.exists(target) || Files.isWritable(target), "%s: is read-only", out);
      for (String manifest : new String[] {Manifest.FILE, Manifest.NEWCOMERS_FILE}) {
        require(
            !Files.exists(target.resolveSibling(manifest))
                || !Files.exists(target.resolveSibling("vectors.npy")),
            "%s: lies in a model's folder; name a file outside it",
            out);
      }
      for (Path input : inputs) {
        require(
            !Files.exists(target) || !Files.exists(input) || !isOrHolds(input, target),
            "%s: is an input of this run; name a new file",
            out);
      }
      OutputLock.take(target, out, PATIENCE).close();
      return new StagedFile(out, target);
    } catch (IOException e) {
      throw Messages.cannot("write", out, e);
    }
  }

  /** Replaces the file, or leaves it as it was. It may be called again. */
  public void write(Content content) {
    write(content, new FileAttribute<?>[0]);
  }

  /** The same for a file that only its owner may ever read. */
  void writePrivately(Content content) {
    boolean hasModes = target.getFileSystem().supportedFileAttributeViews().contains("posix");
    var ownerOnly = PosixFilePermissions.asFileAttribute(Set.of(OWNER_READ, OWNER_WRITE));
    write(content, hasModes ? new FileAttribute<?>[] {ownerOnly} : new FileAttribute<?>[0]);
  }

  private void write(Content content, FileAttribute<?>[] attributes) {
    try (OutputLock lock = OutputLock.take(target, named, PATIENCE)) {
      Path hidden = lock.stagingPath();
      Thread onExit =
          new Thread(
              () -> {
                try (lock) {
                  discard(hidden);
                }
              });
      Runtime.getRuntime().addShutdownHook(onExit);
      try {
        fill(hidden, content, attributes);
        Files.move(hidden, target, ATOMIC_MOVE);
        StagedFolder.sync(target.resolveSibling("."));
      } finally {
        StagedFolder.forget(onExit);
        discard(hidden);
      }
    } catch (IOException e) {
      throw Messages.cannot("write", named, e);
    } catch (UncheckedIOException e) {
      throw Messages.cannot("write", named, new IOException(e.getMessage(), e));
    }
  }

  private void fill(Path hidden, Content content, FileAttribute<?>[] attributes)
      throws IOException {
    try (FileChannel file = FileChannel.open(hidden, Set.of(CREATE_NEW, WRITE), attributes)) {
      var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (attributes.length == 0 && old != null && Files.exists(target)) {
        // A private file must not come back readable by all.
        Files.setPosixFilePermissions(hidden, old.readAttributes().permissions());
      }
      OutputStream out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
      content.writeTo(out);
      out.flush();
      file.force(true);
    }
  }

  private static boolean isOrHolds(Path input, Path file) throws IOException {
    return Files.isSameFile(input, file) || Files.isSameFile(input, file.getParent());
  }

  private void discard(Path hidden) {
    try {
      Files.deleteIfExists(hidden);
    } catch (IOException e) {
      throw Messages.cannot("remove the unfinished file", named, e);
    }
  }
}
