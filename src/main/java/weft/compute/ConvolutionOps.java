package weft.compute;

/**
 * A text CNN whose tanh comes before the pooling. Its products are done beforehand, once for each
 * word of the vocabulary: with a table T_r for each place r of the window, position p of a text has
 * H_p = tanh(Σ_r T_r[w_(p+r)]), where places past the text's end add nothing.
 */
public interface ConvolutionOps {
  /** How a text's rows of H become one, column by column. An empty text gives zeros. */
  enum Pooling {
    MEAN,
    /** Among equals, the first position takes the gradient. */
    MAX
  }

  /** Prepares the pooling of some texts, for tables of a given width. */
  PooledWindows pooledWindows(WordPlaces words, int window, Pooling pooling, int columns);

  /** Neither pass stores H. {@code tables} stacks the T_r, and {@code out} has a row per text. */
  interface PooledWindows {
    void forward(Matrix tables, Matrix out);

    /** The gradient of the latest {@link #forward}. It may overwrite {@code outGradient}. */
    void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient);
  }
}
