package weft.method;

/** A method that weighs a document's words anew for each document that it is compared with. */
public interface PairWords {
  /** Places in the vocabulary, each with a weight. The weights of a repeated word add up. */
  record Weighted(int[] words, float[] weights) {}

  /** The words of one of the model's nodes, by what they count for beside {@code other}. */
  Weighted wordsFacing(Embedding model, int node, int other, Job job);
}
