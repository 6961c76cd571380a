package weft.method.words;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Shapes;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Table;
import weft.core.Workers;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.skipgram.Word2Vec;
import weft.network.Content;
import weft.network.Corpus;

/**
 * Word vectors whose every column has mean 0 and variance 1 over the tokens of the training texts.
 * Without their common offset cosines tell documents apart, and zero can stand for "no words".
 *
 * @param table a row of zeros marks a word without a vector, which texts are read without
 */
public record WordSpace(Table table) {
  /** The table's name in a model. */
  public static final String PART = Word2Vec.PART;

  /** A column that varies by less than this share of its mean holds only rounding. */
  private static final double LEAST_DEVIATION = 1e-6;

  /**
   * Some texts as bags of the words that have vectors.
   *
   * @param shares each word's share of its text
   * @param lengths each text's tokens
   */
  record Bags(Csr shares, double[] lengths) {}

  static WordSpace of(Content content, int dim, Word2Vec trainer, Job job) {
    WordSpace given = given(content, dim);
    return given != null
        ? given
        : standardised(trained(content.corpus(), dim, trainer, job), content.corpus());
  }

  /** From the content's own word vectors, or null if it has none. */
  public static @Nullable WordSpace given(Content content, int dim) {
    Table given = content.wordVectors();
    if (given == null) {
      return null;
    }
    Shapes.require(given.columns() == dim, "the word vectors are not as long as the method's");
    return standardised(given, content.corpus());
  }

  public static WordSpace of(Embedding model) {
    return new WordSpace(model.part(PART));
  }

  /** Whether each word has a vector. */
  public boolean[] known() {
    return filledRows(table);
  }

  Bags bags(Corpus corpus, Workers workers) {
    boolean[] known = known();
    CsrBuilder.RowWriter count =
        (document, row) -> {
          for (int at = corpus.offsets()[document]; at < corpus.offsets()[document + 1]; at++) {
            if (known[corpus.tokens()[at]]) {
              row.add(corpus.tokens()[at], 1);
            }
          }
        };
    Csr counts = CsrBuilder.build(corpus.documents(), table.rows(), workers, () -> count);
    double[] lengths = counts.rowSums();
    return new Bags(counts.map((row, _, times) -> times / lengths[row]), lengths);
  }

  private static Table trained(Corpus corpus, int dim, Word2Vec trainer, Job job) {
    Backend ops = job.backend();
    return job.checkpoints()
        .table(
            "word vectors",
            () -> {
              try (Scope _ = ops.scope()) {
                Matrix words = ops.zeros(corpus.words().size(), dim);
                var _ = trainer.fit(corpus, job, words);
                return ops.download(words);
              }
            });
  }

  /** In doubles, since the squares of a file's values may leave float32. */
  private static WordSpace standardised(Table raw, Corpus corpus) {
    boolean[] known = filledRows(raw);
    double[] shares = new double[raw.rows()];
    for (int word : corpus.tokens()) {
      shares[word] += known[word] ? 1 : 0;
    }
    double tokens = Math.max(1, Arrays.stream(shares).sum());
    Arrays.setAll(shares, word -> shares[word] / tokens);
    double[] means = columnMeans(shares, raw.columns(), raw::get);
    Table.Values centred = (word, column) -> raw.get(word, column) - means[column];
    double[] scales = columnMeans(shares, raw.columns(), (w, c) -> Math.pow(centred.at(w, c), 2));
    for (int column = 0; column < scales.length; column++) {
      double deviation = Math.sqrt(scales[column]);
      scales[column] = deviation > LEAST_DEVIATION * Math.abs(means[column]) ? 1 / deviation : 0;
    }
    return new WordSpace(
        Table.of(raw.rows(), raw.columns(), (w, c) -> known[w] ? centred.at(w, c) * scales[c] : 0));
  }

  private static double[] columnMeans(double[] shares, int columns, Table.Values values) {
    double[] means = new double[columns];
    for (int word = 0; word < shares.length; word++) {
      for (int column = 0; column < columns; column++) {
        means[column] += shares[word] * values.at(word, column);
      }
    }
    return means;
  }

  private static boolean[] filledRows(Table table) {
    boolean[] filled = new boolean[table.rows()];
    for (int row = 0; row < filled.length; row++) {
      for (int column = 0; column < table.columns() && !filled[row]; column++) {
        filled[row] = table.get(row, column) != 0;
      }
    }
    return filled;
  }
}
