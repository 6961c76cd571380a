package weft.io;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;
import static weft.core.WeftException.require;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Collection;

/** An output file that appears whole or not at all: it is written nearby, and then renamed. */
public final class StagedFile {
  /** Writes a file. It need not flush, and must not close the stream. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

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
      Path target = StagedFolder.resolve(out);
      require(
          !Files.exists(target) || Files.isRegularFile(target),
          "%s: exists and is not a plain file; name a new file",
          out);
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
      Files.delete(Files.createFile(StagedFolder.hiddenPathNear(target)));
      return new StagedFile(out, target);
    } catch (IOException e) {
      throw Messages.cannot("write", out, e);
    }
  }

  /** Replaces the file, or leaves it as it was. It may be called again. */
  public void write(Content content) {
    Path hidden = StagedFolder.hiddenPathNear(target);
    Thread onExit = new Thread(() -> discard(hidden));
    Runtime.getRuntime().addShutdownHook(onExit);
    try {
      fill(hidden, content);
      Files.createDirectories(target.getParent());
      Files.move(hidden, target, ATOMIC_MOVE);
    } catch (IOException e) {
      throw Messages.cannot("write", named, e);
    } catch (UncheckedIOException e) {
      throw Messages.cannot("write", named, new IOException(e.getMessage(), e));
    } finally {
      discard(hidden);
      StagedFolder.forget(onExit);
    }
  }

  private void fill(Path hidden, Content content) throws IOException {
    try (FileChannel file = FileChannel.open(hidden, CREATE_NEW, WRITE)) {
      var old = Files.getFileAttributeView(target, PosixFileAttributeView.class);
      if (old != null && Files.exists(target)) {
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
