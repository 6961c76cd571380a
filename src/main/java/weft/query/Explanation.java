package weft.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** An answer of {@link Question}. The names of the components are those of its JSON. */
public sealed interface Explanation {
  /**
   * A document's keywords, the best first.
   *
   * @param network null where the method's vectors come from the text alone
   */
  record Keywords(String id, List<Keyword> content, @Nullable List<Keyword> network)
      implements Explanation {}

  record Keyword(String word, float score, boolean inText) {}

  /** A model's topics, the largest first. */
  record TopicList(List<Topic> topics) implements Explanation {}

  /** The share is of the documents, each counted for its nearest topic. */
  record Topic(float share, List<Term> words) {}

  record Term(String word, float score) {}

  /** The words of each of two documents that draw it to the other. */
  record Pair(List<Side> documents) implements Explanation {}

  record Side(String id, List<Tie> words) {}

  record Tie(String word, float weight, boolean inBoth) {}

  /**
   * A node of CAHNE.
   *
   * @param rank one more than the number of nodes that are more important
   * @param contexts in the order of the sequence; null where the method has none
   */
  record Node(String id, float importance, int rank, int nodes, @Nullable List<Context> contexts)
      implements Explanation {}

  /** The weight multiplies the context node's text, and already holds any attention. */
  record Context(String id, float importance, float weight, @Nullable Float attention) {}
}
