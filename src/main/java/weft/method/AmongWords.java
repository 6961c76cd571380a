package weft.method;

/**
 * A method that encodes a text as a weighted sum of word vectors. That gives it keywords, topics
 * and the words of a pair, and its models keep each document's bag of words for them.
 */
public interface AmongWords {
  /** The model was trained with text. */
  WordGeometry geometry(Embedding model);

  /** Whether a node's vector says more than its text does. */
  default boolean hasNetworkKeywords() {
    return true;
  }
}
