package weft.io;

import org.jspecify.annotations.Nullable;

/** The tokens of a word-vector file in order, with their values on request. */
interface VectorRecords {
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
}
