package weft.network;

import weft.core.Seed;

/** Writes a generated network's texts: common words mixed with those of the node's community. */
final class GeneratedTexts {
  private static final float SHARE_OF_OWN_TOPIC = 0.5f;
  private static final float SHARE_OF_ANY_TOPIC = 0.03f;
  private static final int WORDS_PER_SENTENCE = 10;
  private static final int DRAWS_PER_WORD = 4;

  /** How many places round its ring a topic word may lie from the node's angle. */
  private static final double REACH = 3;

  private final int length;
  private final Communities communities;
  private final Seed seed;
  private final Rings topic;
  private final Zipf topicRanks;
  private final Zipf commonRanks;
  private final Lexicon lexicon;

  /** Ranks below {@code count}, rank r with a chance that falls as 1 / (r + offset). */
  private record Zipf(int count, int offset, double logSpan) {
    Zipf(int count, int offset) {
      this(count, offset, StrictMath.log1p((double) count / offset));
    }

    int rank(float uniform) {
      return Math.min(count - 1, (int) (offset * StrictMath.exp(uniform * logSpan)) - offset);
    }
  }

  GeneratedTexts(Generator.Settings settings, Communities communities, Seed seed) {
    int topicWords = settings.vocabulary() * 4 / 5 / communities.count();
    int commonWords = settings.vocabulary() - topicWords * communities.count();
    this.length = settings.wordsPerDocument();
    this.communities = communities;
    this.seed = seed;
    this.topic = new Rings(topicWords);
    this.topicRanks = new Zipf(topicWords, Rings.FIRST_RING);
    this.commonRanks = new Zipf(commonWords, 2);
    this.lexicon = new Lexicon(commonWords, communities.count(), topicWords);
  }

  String text(int rank) {
    Seed draws = seed.child(rank);
    int community = communities.of(rank);
    double angle = communities.angle(rank);
    StringBuilder text = new StringBuilder(8 * length);
    for (int position = 0; position < length; position++) {
      String word = word(draws, position * DRAWS_PER_WORD, community, angle);
      if (position % WORDS_PER_SENTENCE == 0) {
        text.append(position == 0 ? "" : ". ").append(Character.toUpperCase(word.charAt(0)));
        text.append(word, 1, word.length());
      } else {
        text.append(' ').append(word);
      }
    }
    return text.append('.').toString();
  }

  private String word(Seed draws, int counter, int community, double angle) {
    float kind = draws.uniform(counter);
    float rarity = draws.uniform(counter + 1);
    if (kind < SHARE_OF_OWN_TOPIC) {
      double steps = REACH * (draws.uniform(counter + 2) - draws.uniform(counter + 3));
      return lexicon.topical(community, topic.near(topicRanks.rank(rarity), angle, steps));
    }
    if (kind < SHARE_OF_OWN_TOPIC + SHARE_OF_ANY_TOPIC) {
      int other = draws.below(counter + 2, communities.count());
      return lexicon.topical(other, topicRanks.rank(rarity));
    }
    return lexicon.common(commonRanks.rank(rarity));
  }
}
