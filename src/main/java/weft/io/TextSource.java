package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import weft.core.WeftException;

/** Opens files, pipes and folders of part files as text. */
final class TextSource {
  /** Stands for bytes that do not decode, so that whoever counts lines can say where they are. */
  static final char NOT_TEXT = '\0';

  private static final byte[] GZIP_MAGIC = {0x1f, (byte) 0x8b};

  private TextSource() {}

  /** The path itself, or a folder's {@code part-*} files in name order. */
  static List<Path> parts(Path path) {
    if (!Files.isDirectory(path)) {
      return List.of(path);
    }
    List<Path> parts =
        Folders.entries(path).stream().filter(file -> !Folders.name(file).startsWith("_")).toList();
    for (Path file : parts) {
      WeftException.require(
          Folders.name(file).startsWith(Folders.PART),
          "%s: is a folder that holds %s; name a file, or a folder of part-* files",
          path,
          Messages.quote(Folders.name(file)));
    }
    WeftException.require(!parts.isEmpty(), "%s: is a folder without part-* files", path);
    return parts;
  }

  /** Looks only at plain files, since a pipe can be read but once. */
  static boolean begins(Path file, String magic) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return magic.equals(new String(in.readNBytes(magic.length()), ISO_8859_1));
    } catch (IOException e) {
      throw Messages.cannot("read", file, e);
    }
  }

  /** The file's raw bytes, which pass through {@code digest} as they are read. */
  static InputStream open(Path file, MessageDigest digest) throws IOException {
    return new DigestInputStream(Files.newInputStream(file), digest);
  }

  static Reader decode(InputStream raw, Charset charset, char undecoded) throws IOException {
    BOMInputStream bytes =
        BOMInputStream.builder()
            .setInputStream(decompress(raw))
            .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
            .get();
    Charset actual = bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : charset;
    return new InputStreamReader(bytes, decoder(actual, undecoded));
  }

  /** Gives {@code undecoded} for bytes that do not decode. */
  static CharsetDecoder decoder(Charset charset, char undecoded) {
    return charset
        .newDecoder()
        .onMalformedInput(CodingErrorAction.REPLACE)
        .onUnmappableCharacter(CodingErrorAction.REPLACE)
        .replaceWith(String.valueOf(undecoded));
  }

  static InputStream decompress(InputStream raw) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(raw, GZIP_MAGIC.length);
    byte[] start = bytes.readNBytes(GZIP_MAGIC.length);
    bytes.unread(start);
    return Arrays.equals(start, GZIP_MAGIC) ? new GZIPInputStream(bytes, 1 << 16) : bytes;
  }
}
