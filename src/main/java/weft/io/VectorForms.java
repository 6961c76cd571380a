package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** Tells from its content which form a file of vectors has, be they of words or of nodes. */
final class VectorForms {
  private static final int HEAD_BYTES = 1 << 16;
  private static final int LEAST_BYTES_TO_JUDGE = 64;

  /** A header, and the first token after it. */
  private static final Pattern START = Pattern.compile("(\\d{1,9}) (\\d{1,9}) ?\\r?\\n([^ ]*) ");

  private static final Pattern NOT_ASCII_TEXT = Pattern.compile("[^ -~\\t\\r\\n]");
  private static final String[][] START_AND_NAME = {
    {"\\x80[\\x02-\\x05]", "a Python pickle, such as a gensim model"},
    {"\\xba\\x16O/", "a fastText .bin model"},
    {"\\x93NUMPY", "a NumPy array in a pipe or in gzip"},
  };

  private VectorForms() {}

  /** {@code asText} makes records of a file that is none of the binary forms. */
  static VectorRecords open(Path path, Charset charset, Function<Lines, VectorRecords> asText) {
    Path array = arrayAt(path);
    if (array != null) {
      Path ids = IdList.beside(array);
      if (ids == null) {
        throw new WeftException(array + ": put its ids in " + IdList.ownOf(array) + ", one a line");
      }
      return new NpyVectors(array, ids);
    }
    ParquetRows rows = ParquetRows.open(path);
    if (rows != null) {
      return rows.handTo(() -> new ParquetVectors(rows, List.of()));
    }
    Lines lines = new Lines(path, charset, VectorRecords.UNDECODED);
    return lines.handTo(
        () -> Objects.requireNonNullElseGet(binary(lines, charset), () -> asText.apply(lines)));
  }

  /** The NumPy array that {@code path} is or holds, if any. */
  static @Nullable Path arrayAt(Path path) {
    Path array = Files.isDirectory(path) ? path.resolve("vectors.npy") : path;
    return NpyHeader.begins(array) ? array : null;
  }

  /** Adds the forms that are read to a complaint about the file's content. */
  static <T> T explained(String forms, Supplier<T> step) {
    try {
      return step.get();
    } catch (WeftException e) {
      throw e.getCause() instanceof IOException ? e : new WeftException(e.getMessage() + forms, e);
    }
  }

  /** The records of word2vec's binary form, or else null, with the lines still unread. */
  static @Nullable VectorRecords binary(Lines lines, Charset charset) {
    try {
      InputStream bytes = lines.bytes();
      bytes.mark(HEAD_BYTES);
      String head = new String(bytes.readNBytes(HEAD_BYTES), ISO_8859_1);
      bytes.reset();
      for (String[] format : START_AND_NAME) {
        boolean found = Pattern.compile(format[0]).matcher(head).lookingAt();
        WeftException.require(!found, "%s: byte 0: this is %s", lines.path(), format[1]);
      }
      Matcher start = START.matcher(head);
      if (start.lookingAt() && isBinary(head, start)) {
        bytes.skipNBytes(start.start(3));
        int count = Integer.parseInt(start.group(1));
        return new BinaryVectors(lines, bytes, charset, count, Integer.parseInt(start.group(2)));
      }
      return null;
    } catch (EOFException e) {
      throw new WeftException(lines.path() + ":1: the gzip file is cut off");
    } catch (IOException e) {
      throw Messages.cannot("read", lines.path(), e);
    }
  }

  /** The two word2vec forms have one header, and differ only in what follows the first token. */
  private static boolean isBinary(String head, Matcher start) {
    long width = Long.parseLong(start.group(2));
    String line = head.substring(start.start(3)).lines().findFirst().orElse("");
    long end = start.end() + Math.max(Float.BYTES * width, LEAST_BYTES_TO_JUDGE);
    return TextVectors.trailingNumbers(line) < Math.min(width, 2)
        && NOT_ASCII_TEXT
            .matcher(head)
            .region(start.end(), (int) Math.min(end, head.length()))
            .find();
  }
}
