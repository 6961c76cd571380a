package weft.compute;

import org.jspecify.annotations.Nullable;

/**
 * Mutual attention: two texts weigh each other's words. Texts lie one after another in two matrices
 * with a row for each word, the queries Q and the words X. The scores Q_u X_vᵀ of a pair are
 * reduced a tile at a time, and made again for the gradient.
 */
public interface MutualOps {
  /** How scores become weights. A text that faces an empty one weighs its words evenly. */
  enum Form {
    /**
     * With F = tanh(Q_u X_vᵀ), the softmax of F's row means weighs the first text, u, and that of
     * its column means the second.
     */
    TANH,
    /** The column means of the row softmax of Q_u X_vᵀ weigh v, and the same the other way. */
    SOFTMAX;

    /** Whether a side's queries are used. */
    public boolean asks(int side) {
      return this == SOFTMAX || side % 2 == 0;
    }
  }

  /**
   * Prepares attention for some pairs, in time linear in their number and that of the texts.
   *
   * @param offsets text t has the rows from {@code offsets[t]} up to {@code offsets[t + 1]}
   * @param sides pair p is of the texts {@code sides[2 p]} and {@code sides[2 p + 1]}
   */
  Mutual mutualAttention(Form form, int[] offsets, int[] sides);

  interface Mutual {
    /** Row s of {@code out} becomes the weighted mean of side s's words; zero if it has none. */
    void forward(Matrix queries, Matrix words, Matrix out);

    /** The weights of the latest {@link #forward}: each side's words, side after side. */
    float[] weights();

    /**
     * The gradients of the latest {@link #forward}.
     *
     * @param wordGradient null for frozen words, which {@link Form#SOFTMAX} requires
     */
    void backward(
        Matrix queries,
        Matrix words,
        Matrix outGradient,
        Matrix queryGradient,
        @Nullable Matrix wordGradient);
  }
}
