package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/**
 * A folder with one text in each file, in name order. The id is the file's path within the folder,
 * without an ending such as {@code .txt}.
 */
final class FolderDocuments implements Origin, Documents {
  private static final Pattern ENDING = Pattern.compile("(?i)(\\.(txt|text|md|rst))?(\\.gz)?$");
  private static final Pattern OTHER_FORM =
      Pattern.compile("(?i).*\\.(csv|tsv|jsonl?|parquet|npy|pdf|docx?|xlsx?|html?|xml)(\\.gz)?");

  private final Path folder;
  private final Charset charset;
  private final List<Path> files = new ArrayList<>();
  private final MessageDigest digest = Sha256.start();
  private final char[] buffer = new char[1 << 13];
  private int number;

  FolderDocuments(Path folder, Charset charset) {
    this.folder = folder;
    this.charset = charset;
    gather(folder);
  }

  /** Whether {@code path} is a folder of anything but parts of one file. */
  static boolean fill(Path path) {
    return Files.isDirectory(path) && !Folders.holdsParts(path);
  }

  @Override
  public @Nullable Document next() {
    if (number == files.size()) {
      return null;
    }
    Path file = files.get(number++);
    String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
    // macOS stores accents apart from their letters, and edge lists do not.
    String id = Normalizer.normalize(ENDING.matcher(name).replaceFirst(""), Normalizer.Form.NFC);
    digest.update(("\0" + id + "\0").getBytes(UTF_8));
    return new Document(number, id.strip(), read(file));
  }

  @Override
  public void report(List<String> notes) {
    notes.add(folder + ": one text per file; the ids are the files' names");
  }

  @Override
  public Path path() {
    return folder;
  }

  @Override
  public String where(int record) {
    return Messages.escaped(files.get(record - 1).toString());
  }

  @Override
  public String sha256() {
    return Sha256.finish(digest);
  }

  @Override
  public void close() {}

  private void gather(Path parent) {
    for (Path entry : Folders.entries(parent)) {
      // A link to a folder could lead in a circle.
      if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
        gather(entry);
      } else {
        WeftException.require(
            Files.isRegularFile(entry) && !OTHER_FORM.matcher(entry.toString()).matches(),
            "%s: is no plain text; --docs takes a folder of text files, or one of part-* files",
            Messages.escaped(entry.toString()));
        files.add(entry);
      }
    }
  }

  private String read(Path file) {
    StringBuilder text = new StringBuilder();
    try (InputStream raw = TextSource.open(file, digest);
        Reader reader = TextSource.decode(raw, charset, TextSource.NOT_TEXT)) {
      for (int count; (count = reader.read(buffer)) >= 0; text.append(buffer, 0, count)) {
        if (text.length() + count > Lines.LONGEST_LINE) {
          throw error(number, TOO_LONG);
        }
      }
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
    int bad = text.indexOf(String.valueOf(TextSource.NOT_TEXT));
    if (bad >= 0) {
      throw new WeftException(
          "%s:%s: this is not %s text, or it holds a NUL; name its encoding with --encoding"
              .formatted(where(number), text.substring(0, bad + 1).lines().count(), charset));
    }
    return text.toString();
  }
}
