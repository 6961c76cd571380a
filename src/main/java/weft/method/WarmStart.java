package weft.method;

import org.jspecify.annotations.Nullable;

/**
 * An earlier model of the same method and dimension, for a fit that can start from its values.
 *
 * @param nodes each node's row in that model, or -1
 * @param words likewise for the vocabulary
 */
public record WarmStart(@Nullable Embedding model, int[] nodes, int[] words) {
  public static final WarmStart NONE = new WarmStart(null, new int[0], new int[0]);
}
