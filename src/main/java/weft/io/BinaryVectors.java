package weft.io;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** word2vec's binary records: a token, a space, little-endian float32s and perhaps a newline. */
final class BinaryVectors implements VectorRecords {
  private static final int LONGEST_TOKEN = 10_000;

  private final Lines source;
  private final InputStream bytes;
  private final CharsetDecoder decoder;
  private final int promised;
  private final int width;
  private final byte[] token = new byte[LONGEST_TOKEN];
  private ByteBuffer values = ByteBuffer.allocate(0);
  private int record;

  /** {@code bytes} are those of {@code source}, from the end of the header on. */
  BinaryVectors(Lines source, InputStream bytes, Charset charset, int promised, int width) {
    this.source = source;
    this.bytes = bytes;
    this.decoder = TextSource.decoder(charset, UNDECODED);
    this.promised = promised;
    this.width = width;
  }

  @Override
  public String form() {
    return "word2vec binary";
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public @Nullable String next() {
    record++;
    try {
      int first = bytes.read();
      while (first == '\n') {
        first = bytes.read();
      }
      if (record > promised) {
        require(first < 0, "the file goes on, but its header says " + promised + " vectors");
        source.endOfBytes();
        return null;
      }
      String text = readToken(first);
      readValues();
      return text;
    } catch (EOFException e) {
      throw error("the file is cut off, or its header's count of " + promised + " is wrong");
    } catch (IOException e) {
      throw Messages.cannot("read", source.path(), e);
    }
  }

  @Override
  public void values(float[] out) {
    values.asFloatBuffer().get(out);
  }

  @Override
  public String where() {
    return source.path() + ": record " + record;
  }

  @Override
  public String sha256() {
    return source.sha256();
  }

  @Override
  public void close() {
    source.close();
  }

  /** A space in first place is a token, since an empty one is never written. */
  private String readToken(int first) throws IOException {
    int length = 0;
    for (int next = first; next != ' ' || length == 0; next = bytes.read()) {
      if (next < 0) {
        throw new EOFException();
      }
      require(length < LONGEST_TOKEN, "the token has no end");
      token[length++] = (byte) next;
    }
    return decoder.decode(ByteBuffer.wrap(token, 0, length)).toString();
  }

  private void readValues() throws IOException {
    // Not made before the caller has accepted the header's width.
    if (values.capacity() == 0) {
      values = ByteBuffer.allocate(width * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
    }
    if (bytes.readNBytes(values.array(), 0, values.capacity()) < values.capacity()) {
      throw new EOFException();
    }
    for (int column = 0; column < width; column++) {
      require(Float.isFinite(values.getFloat(column * Float.BYTES)), "a value is not finite");
    }
  }

  private void require(boolean condition, String cause) {
    if (!condition) {
      throw error(cause);
    }
  }

  private WeftException error(String cause) {
    return new WeftException(where() + ": " + cause);
  }
}
