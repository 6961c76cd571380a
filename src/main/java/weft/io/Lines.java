package weft.io;

import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.ArrayList;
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

  /** With what is parsed from it, a chunk stays in a core's own cache. */
  private static final int CHUNK = 1 << 16;

  private final Path path;
  private final Charset charset;
  private final char undecoded;
  private final List<Path> parts;
  private final TextBuffer text;
  private final int chunkSize;
  private final IntList linesBeforePart = new IntList();
  private final MessageDigest digest = Sha256.start();
  private final List<String> peeked = new ArrayList<>();
  private InputStream raw = InputStream.nullInputStream();
  private @Nullable InputStream opened;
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
    this(path, charset, undecoded, CHUNK);
  }

  Lines(Path path, Charset charset, char undecoded, int chunkSize) {
    this.undecoded = undecoded;
    this.path = path;
    this.charset = charset;
    this.parts = TextSource.parts(path);
    this.text = new TextBuffer();
    this.chunkSize = chunkSize;
  }

  private Lines(Lines whole, CharBuffer chunk) {
    this.undecoded = whole.undecoded;
    this.path = whole.path;
    this.charset = whole.charset;
    this.parts = List.of(path);
    this.text = new TextBuffer(chunk);
    this.chunkSize = whole.chunkSize;
    this.start = whole.start;
    linesBeforePart.add(0);
  }

  /** Whether the next lines may be taken from the {@link #text} by {@link Chunks}. */
  boolean offersChunks() {
    return linesRead == linesTaken && !afterCarriageReturn && text.offersChunks(chunkSize);
  }

  int chunkSize() {
    return chunkSize;
  }

  TextBuffer text() {
    return text;
  }

  /** The lines of one chunk, numbered from 1. */
  Lines of(CharBuffer chunk) {
    return new Lines(this, chunk);
  }

  static boolean isBreak(char c) {
    return c == '\n' || c == '\r';
  }

  /** Takes the next line of a chunk, which the caller has read from the {@link #text}. */
  void skip(int length) {
    endLine(length);
    linesTaken++;
  }

  /** Counts lines that were read in a chunk. */
  void pass(int count) {
    linesRead = Math.addExact(linesRead, count);
    linesTaken = linesRead;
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
      text.close();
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
      text.close();
    }
    ended = linesBeforePart.size() == parts.size();
    if (!ended) {
      Path part = parts.get(linesBeforePart.size());
      linesBeforePart.add(linesRead);
      afterCarriageReturn = false;
      raw = isOpen ? raw : TextSource.open(part, digest);
      InputStream bytes = isOpen ? Objects.requireNonNull(opened) : raw;
      text.open(TextSource.decode(bytes, charset, undecoded));
    }
  }

  private @Nullable String readInPart() throws IOException {
    if (afterCarriageReturn && text.fill()) {
      skipLineFeed();
    }
    int length = 0;
    do {
      length = endOfLine(text.position + length) - text.position;
      if (length > LONGEST_LINE) {
        throw error(linesRead + 1, "the line is longer than " + LONGEST_LINE + " characters");
      }
    } while (length == text.length() && text.fill());
    if (text.length() == 0) {
      return null;
    }
    String line = new String(text.chars, text.position, length);
    char ending = length < text.length() ? text.chars[text.position + length] : '\n';
    if (start.isEmpty()) {
      checkStart(ending == TextSource.NOT_TEXT ? excerpt() : line.strip());
    }
    if (ending == TextSource.NOT_TEXT) {
      throw notText();
    }
    endLine(length);
    // Files that were joined with cat keep their byte-order marks.
    return length > 0 && line.charAt(0) == '\uFEFF' ? line.substring(1) : line;
  }

  private void endLine(int length) {
    afterCarriageReturn = length < text.length() && text.chars[text.position + length] == '\r';
    text.position += Math.min(length + 1, text.length());
    if (afterCarriageReturn && text.length() > 0) {
      skipLineFeed();
    }
    linesRead = Math.incrementExact(linesRead);
  }

  private void skipLineFeed() {
    text.position += text.chars[text.position] == '\n' ? 1 : 0;
    afterCarriageReturn = false;
  }

  private int endOfLine(int from) {
    char[] chars = text.chars;
    int limit = text.limit;
    for (int i = from; i < limit; i++) {
      char c = chars[i];
      if (c <= '\r' && (isBreak(c) || c == TextSource.NOT_TEXT)) {
        return i;
      }
    }
    return limit;
  }

  private void checkStart(String first) {
    start = first;
    String format = OtherFormats.recognise(start);
    if (format != null) {
      throw error(
          linesRead + 1,
          "this is " + format + ", which Weft does not read; it starts " + Messages.quote(start));
    }
  }

  private WeftException notText() {
    return error(
        linesRead + 1,
        "this is not "
            + charset
            + " text, or it holds a NUL: "
            + Messages.quote(excerpt())
            + "; name its encoding with --encoding, such as windows-1252, GBK or UTF-16LE");
  }

  private String excerpt() {
    return new String(text.chars, text.position, Math.min(text.length(), 100));
  }
}
