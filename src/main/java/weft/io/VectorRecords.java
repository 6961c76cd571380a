package weft.io;

import org.jspecify.annotations.Nullable;
import weft.core.WeftException;

/** The tokens of a file of vectors in order, with their values on request. */
interface VectorRecords extends AutoCloseable {
  /** Stands for bytes that do not decode. Half a surrogate pair, since real files hold U+FFFD. */
  char UNDECODED = 0xDBFF;

  /** The form's name for people. */
  String form();

  int width();

  /** The next token, or null after the last. Refuses what it can without parsing the values. */
  @Nullable String next();

  /** The latest token's values, all finite. */
  void values(float[] out);

  /** The file and the latest token's place in it. */
  String where();

  /** The hash of the raw bytes, once the last token is read. */
  String sha256();

  @Override
  void close();

  static boolean isZero(float[] values) {
    for (float value : values) {
      if (value != 0) {
        return false;
      }
    }
    return true;
  }

  default void requireFinite(float[] values) {
    for (float value : values) {
      if (!Float.isFinite(value)) {
        throw new WeftException(where() + ": " + value + " is not a finite float32");
      }
    }
  }

  /** word2vec cuts a long token at a count of bytes, even inside its last character. */
  default boolean isCut(String token) {
    int undecoded = token.indexOf(UNDECODED);
    if (undecoded < 0 || Character.isSupplementaryCodePoint(token.codePointAt(undecoded))) {
      return false;
    }
    WeftException.require(
        undecoded == token.length() - 1,
        "%s: the token %s does not decode; name the files' encoding with --encoding",
        where(),
        Messages.quote(token.replace(UNDECODED, '?')));
    return true;
  }
}
