package weft.io;

import java.io.IOException;
import java.io.Reader;
import java.nio.CharBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Text that has been read but not yet used: the characters from position up to limit. */
final class TextBuffer {
  /** Always the same, so that how far a damaged file is read depends on nothing else. */
  private static final int READ = 1 << 14;

  char[] chars;
  int position;
  int limit;

  private @Nullable Reader reader;
  private @Nullable IOException failure;
  private long readInPart;
  private long givenBackUpTo;

  TextBuffer() {
    chars = new char[2 * READ];
  }

  TextBuffer(CharBuffer text) {
    chars = text.array();
    limit = text.limit();
  }

  void open(Reader part) {
    reader = part;
    readInPart = 0;
    givenBackUpTo = 0;
  }

  void close() throws IOException {
    if (reader != null) {
      reader.close();
      reader = null;
    }
  }

  int length() {
    return limit - position;
  }

  /** Reads more behind what is unused, and says whether there was more. */
  boolean fill() throws IOException {
    if (reader == null) {
      return false;
    }
    if (failure != null) {
      throw failure;
    }
    if (limit + READ > chars.length) {
      int length = length();
      char[] moved = length + READ > chars.length ? new char[length * 3 / 2 + READ] : chars;
      System.arraycopy(chars, position, moved, 0, length);
      chars = moved;
      position = 0;
      limit = length;
    }
    int count = Math.max(0, reader.read(chars, limit, READ));
    limit += count;
    readInPart += count;
    return count > 0;
  }

  /** Whether the part is longer than a chunk, and what was given back has been used. */
  boolean offersChunks(int size) {
    return readInPart > size && readInPart - length() > givenBackUpTo;
  }

  /**
   * Moves the whole lines among the next characters into {@code chunk}. It gives false at the end
   * of the part and at a line that does not fit, and leaves a failure for {@link #fill} to report.
   */
  boolean take(CharBuffer chunk) {
    int size = chunk.capacity();
    try {
      while (length() < size && fill()) {}
    } catch (IOException e) {
      failure = e;
    }
    int last = position + Math.min(size, length()) - 1;
    int end = last;
    // A carriage return at the very end may have its line feed still to come.
    while (end >= position && chars[end] != '\n' && (chars[end] != '\r' || end == last)) {
      end--;
    }
    chunk.clear().put(chars, position, end + 1 - position).flip();
    position = end + 1;
    return chunk.hasRemaining();
  }

  /** Puts the last chunks that were taken back in front. */
  void giveBack(List<CharBuffer> chunks) {
    givenBackUpTo = readInPart - length();
    int length = length();
    for (CharBuffer chunk : chunks) {
      length += chunk.limit();
    }
    if (length > length()) {
      CharBuffer joined = CharBuffer.allocate(length);
      chunks.forEach(chunk -> joined.put(chunk.array(), 0, chunk.limit()));
      chars = joined.put(chars, position, length()).array();
      position = 0;
      limit = length;
    }
  }
}
