package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weft.core.Table;
import weft.core.WeftException;
import weft.network.Content;
import weft.network.Network;

/**
 * Reads word2vec text or binary, fastText .vec or GloVe files in one pass, and keeps only the
 * vectors of a corpus's words.
 */
public final class WordVectorFile {
  /** The file's name among the hashes of the inputs. */
  public static final String ROLE = "wordVectors";

  private static final String FORMS =
      "; --word-vectors reads word2vec text or binary, fastText .vec and GloVe text";
  private static final int HEAD_BYTES = 1 << 16;
  private static final int LEAST_BYTES_TO_JUDGE = 64;

  /** A header, and the first token after it. */
  private static final Pattern START = Pattern.compile("(\\d{1,9}) (\\d{1,9}) ?\\r?\\n([^ ]*) ");

  private static final Pattern NOT_ASCII_TEXT = Pattern.compile("[^ -~\\t\\r\\n]");
  private static final String[][] START_AND_NAME = {
    {"\\x80[\\x02-\\x05]", "a Python pickle, such as a gensim model"},
    {"\\xba\\x16O/", "a fastText .bin model"},
    {"\\x93NUMPY", "a NumPy array"},
  };

  private WordVectorFile() {}

  /**
   * The network with a vector for each word of its corpus: zeros where the file has none.
   *
   * @param widthCheck may refuse the vectors' length, before they are read
   */
  public static LoadedNetwork addTo(
      LoadedNetwork loaded,
      Path path,
      Charset charset,
      TextRules.Language language,
      IntConsumer widthCheck) {
    Network network = loaded.network();
    List<String> notes = new ArrayList<>(loaded.notes());
    Map<String, String> sha256 = new TreeMap<>(loaded.sha256());
    try (Lines lines = new Lines(path, charset, VectorRecords.UNDECODED)) {
      VectorRecords records = explained(FORMS, () -> open(lines, charset, TextVectors::new));
      widthCheck.accept(records.width());
      WordMatch match = new WordMatch(network.corpus(), language, records);
      Table vectors = explained(FORMS, () -> match.read(path, notes));
      sha256.put(ROLE, lines.sha256());
      Content content = new Content(network.corpus(), network.content().features(), vectors);
      return new LoadedNetwork(
          new Network(network.ids(), network.graph(), content),
          loaded.documents(),
          List.copyOf(notes),
          sha256);
    }
  }

  /** Adds the forms that are read to a complaint about the file's content. */
  static <T> T explained(String forms, Supplier<T> step) {
    try {
      return step.get();
    } catch (WeftException e) {
      throw e.getCause() instanceof IOException ? e : new WeftException(e.getMessage() + forms, e);
    }
  }

  /** The records of a binary file, or else what {@code asText} makes of its lines. */
  static VectorRecords open(Lines lines, Charset charset, Function<Lines, VectorRecords> asText) {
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
      return asText.apply(lines);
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
