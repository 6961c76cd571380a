package weft.network;

/** The words of a generated network: real English first, and invented words beyond. */
final class Lexicon {
  private static final String CONSONANTS = "bdfghklmnprstv";
  private static final String VOWELS = "aeiou";

  /** No English suffix ends in these, so stemming leaves invented words alone. */
  private static final String ENDINGS = "kvz";

  private static final int SYLLABLES = CONSONANTS.length() * VOWELS.length();

  /** A prime, so that multiplying by it shuffles the words of one length. */
  private static final long SHUFFLE = 1_000_003;

  private final String[] common;
  private final String[] topical;
  private final int wordsPerTopic;

  Lexicon(int commonWords, int topics, int wordsPerTopic) {
    this.wordsPerTopic = wordsPerTopic;
    this.common = new String[commonWords];
    this.topical = new String[topics * wordsPerTopic];
    int invented = 0;
    for (int rank = 0; rank < commonWords; rank++) {
      common[rank] =
          rank < EnglishWords.COMMON.size() ? EnglishWords.COMMON.get(rank) : invent(invented++);
    }
    // Rank by rank, so that frequent words are short.
    for (int rank = 0; rank < wordsPerTopic; rank++) {
      for (int topic = 0; topic < topics; topic++) {
        boolean real = topic < EnglishWords.TOPICS.size() && rank < EnglishWords.WORDS_PER_TOPIC;
        topical[topic * wordsPerTopic + rank] =
            real ? EnglishWords.topical(topic, rank) : invent(invented++);
      }
    }
  }

  static String topicName(int topic) {
    return topic < EnglishWords.TOPICS.size()
        ? EnglishWords.TOPICS.get(topic)
        : "topic" + (topic + 1);
  }

  String common(int rank) {
    return common[rank];
  }

  String topical(int topic, int rank) {
    return topical[topic * wordsPerTopic + rank];
  }

  /** A different pronounceable word for every index, such as "dorik" or "bafunez". */
  private static String invent(int index) {
    int syllables = 2;
    long ofThisLength = (long) SYLLABLES * SYLLABLES * ENDINGS.length();
    long code = index;
    for (; code >= ofThisLength; syllables++, ofThisLength *= SYLLABLES) {
      code -= ofThisLength;
    }
    code = code * SHUFFLE % ofThisLength;
    StringBuilder word = new StringBuilder();
    for (int i = 0; i < syllables; i++, code /= SYLLABLES) {
      int syllable = (int) (code % SYLLABLES);
      word.append(CONSONANTS.charAt(syllable % CONSONANTS.length()));
      word.append(VOWELS.charAt(syllable / CONSONANTS.length()));
    }
    return word.append(ENDINGS.charAt((int) code)).toString();
  }
}
