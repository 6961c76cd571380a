package weft.io;

import weft.core.WeftException;

/**
 * How texts become words.
 *
 * @param minDocuments a word in fewer documents is dropped, unless that would drop every word
 * @param mostWords the vocabulary keeps this many words, those that most documents hold
 */
public record TextRules(Language language, int minDocuments, int mostWords) {
  /** What is known about the language of the texts. */
  public enum Language {
    /** As {@link #NONE}, then English stop words are dropped and the rest are stemmed. */
    ENGLISH,
    /** Unicode word breaks and lower case; scripts without spaces become character pairs. */
    NONE,
    /** The text is already tokenised: it is split on white space and otherwise kept. */
    SEGMENTED
  }

  public TextRules {
    WeftException.require(
        minDocuments >= 1, "--min-documents must be at least 1, not %d", minDocuments);
    WeftException.require(mostWords >= 1, "--most-words must be at least 1, not %d", mostWords);
  }

  public static TextRules defaults() {
    return new TextRules(Language.ENGLISH, 2, 200_000);
  }
}
