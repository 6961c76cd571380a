package weft.io;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/**
 * The lines of one input, read once from start to end. They are numbered from 1 and on through all
 * its parts; {@link #where} turns such a number into a file and a physical line.
 */
final class Lines implements Origin {
  static final int LONGEST_LINE = 1 << 26;

  private final Path path;
  private final Charset charset;
  private final char undecoded;
  private final List<Path> parts;
  private final IntList linesBeforePart = new IntList();
  private final MessageDigest digest = Sha256.start();
  private final List<String> peeked = new ArrayList<>();
  private InputStream raw = InputStream.nullInputStream();
  private @Nullable InputStream opened;
  private Reader reader = Reader.nullReader();
  private char[] buffer = new char[1 << 16];
  private int position;
  private int limit;
  private boolean afterCarriageReturn;
  private boolean ended;
  private int linesRead;
  private int linesTaken;
  private String start = "";

  Lines(Path path, Charset charset) {
    this(path, charset, TextSource.NOT_TEXT);
  }

  /** Bytes that do not decode become {@code undecoded}, for the caller to deal with. */
  Lines(Path path, Charset charset, char undecoded) {
    this.undecoded = undecoded;
    this.path = path;
    this.charset = charset;
    this.parts = TextSource.parts(path);
  }

  /**
   * The first part's bytes after any gzip, for an input that may be binary. Call it before any line
   * is read; then either reset the stream and read lines, or read it up to {@link #endOfBytes}.
   */
  InputStream bytes() throws IOException {
    raw = TextSource.open(parts.getFirst(), digest);
    opened = new BufferedInputStream(TextSource.decompress(raw), 1 << 16);
    return opened;
  }

  /** Completes the hash of an input that was read through {@link #bytes}. */
  void endOfBytes() throws IOException {
    WeftException.require(parts.size() == 1, "%s: a binary file cannot come in parts", path);
    raw.transferTo(OutputStream.nullOutputStream());
  }

  /** The next line without its ending, or null after the last. */
  @Nullable String next() {
    int waiting = linesRead - linesTaken;
    String line = waiting > 0 ? peeked.get(peeked.size() - waiting) : read();
    if (waiting == 1) {
      peeked.clear();
    }
    if (line != null) {
      linesTaken++;
    }
    return line;
  }

  /** The line that {@link #next} will give after {@code ahead} others. */
  @Nullable String peek(int ahead) {
    while (linesRead - linesTaken <= ahead) {
      String line = read();
      if (line == null) {
        return null;
      }
      peeked.add(line);
    }
    return peeked.get(peeked.size() - (linesRead - linesTaken) + ahead);
  }

  /** The number of the line that {@link #next} gave last. */
  int number() {
    return linesTaken;
  }

  @Override
  public Path path() {
    return path;
  }

  @Override
  public String where(int line) {
    int part = linesBeforePart.size() - 1;
    while (part > 0 && linesBeforePart.get(part) >= line) {
      part--;
    }
    return parts.get(part) + ":" + (line - linesBeforePart.get(part));
  }

  /** The error for an input that ended without any of {@code what}. */
  @Override
  public WeftException holdsNo(String what) {
    String content = start.isEmpty() ? "it is empty" : "it starts " + Messages.quote(start);
    return error(1, "the file holds no " + what + "; " + content);
  }

  /** The hash of all raw bytes, once the last line is read. */
  @Override
  public String sha256() {
    return Sha256.finish(digest);
  }

  @Override
  public void close() {
    try (InputStream _ = raw;
        InputStream _ = opened) {
      reader.close();
    } catch (IOException e) {
      throw Messages.cannot("read", path, e);
    }
  }

  private @Nullable String read() {
    try {
      while (!ended) {
        String line = readInPart();
        if (line != null) {
          return line;
        }
        openNextPart();
      }
      return null;
    } catch (EOFException e) {
      String content = start.isEmpty() ? "" : "; it starts " + Messages.quote(start);
      throw error(linesRead + 1, "the gzip file is cut off" + content);
    } catch (IOException e) {
      throw Messages.cannot("read", parts.get(linesBeforePart.size() - 1), e);
    }
  }

  private void openNextPart() throws IOException {
    boolean isOpen = opened != null && linesBeforePart.size() == 0;
    if (!isOpen) {
      raw.transferTo(OutputStream.nullOutputStream());
      reader.close();
    }
    ended = linesBeforePart.size() == parts.size();
    if (!ended) {
      Path part = parts.get(linesBeforePart.size());
      linesBeforePart.add(linesRead);
      afterCarriageReturn = false;
      raw = isOpen ? raw : TextSource.open(part, digest);
      reader = TextSource.decode(isOpen ? Objects.requireNonNull(opened) : raw, charset, undecoded);
    }
  }

  private @Nullable String readInPart() throws IOException {
    if (afterCarriageReturn && (position < limit || fill()) && buffer[position] == '\n') {
      position++;
    }
    afterCarriageReturn = false;
    int length = 0;
    do {
      length = endOfLine(position + length) - position;
    } while (position + length == limit && fill());
    if (position == limit) {
      return null;
    }
    String line = new String(buffer, position, length);
    if (start.isEmpty()) {
      checkStart(length);
    }
    position += length;
    if (position < limit) {
      if (buffer[position] == TextSource.NOT_TEXT) {
        throw notText(position - length);
      }
      afterCarriageReturn = buffer[position++] == '\r';
    }
    linesRead = Math.incrementExact(linesRead);
    // Files that were joined with cat keep their byte-order marks.
    return length > 0 && line.charAt(0) == '\uFEFF' ? line.substring(1) : line;
  }

  private int endOfLine(int from) {
    char[] chars = buffer;
    for (int i = from; i < limit; i++) {
      char c = chars[i];
      if (c <= '\r' && (c == '\n' || c == '\r' || c == TextSource.NOT_TEXT)) {
        return i;
      }
    }
    return limit;
  }

  /** Reads more behind the unfinished line, and says whether there was more. */
  private boolean fill() throws IOException {
    if (position > 0) {
      System.arraycopy(buffer, position, buffer, 0, limit - position);
      limit -= position;
      position = 0;
    }
    if (limit > LONGEST_LINE) {
      throw error(linesRead + 1, "the line is longer than " + LONGEST_LINE + " characters");
    }
    if (limit == buffer.length) {
      buffer = Arrays.copyOf(buffer, Math.min(2 * limit, LONGEST_LINE + 2));
    }
    int count = reader.read(buffer, limit, buffer.length - limit);
    limit += Math.max(0, count);
    return count > 0;
  }

  private void checkStart(int length) {
    boolean binary = position + length < limit && buffer[position + length] == TextSource.NOT_TEXT;
    start = binary ? excerpt(position) : new String(buffer, position, length).strip();
    String format = OtherFormats.recognise(start);
    if (format != null) {
      throw error(
          linesRead + 1,
          "this is " + format + ", which Weft does not read; it starts " + Messages.quote(start));
    }
  }

  private WeftException notText(int lineStart) {
    return error(
        linesRead + 1,
        "this is not "
            + charset
            + " text, or it holds a NUL: "
            + Messages.quote(excerpt(lineStart))
            + "; name its encoding with --encoding, such as windows-1252, GBK or UTF-16LE");
  }

  private String excerpt(int from) {
    return new String(buffer, from, Math.min(limit - from, 100));
  }
}
