package weft.method;

import java.util.function.BiFunction;
import weft.core.Csr;
import weft.core.Table;
import weft.core.Workers;
import weft.network.Corpus;

/**
 * How a model's documents lie among its words. A text's vector is its weighted words less a centre.
 *
 * @param words a row for each word of the vocabulary, and then perhaps for features
 * @param weighing gives each text's weights
 * @param centre as long as a word's row
 * @param firstColumn where the part of a node's vector starts that its links have shaped. It is as
 *     long as a word's row, and so is the leading part, which may be the same.
 */
public record WordGeometry(
    Table words, BiFunction<Corpus, Workers, Csr> weighing, double[] centre, int firstColumn) {
  /**
   * For a model that multiplies its {@link ContentRows}, less any means that it keeps, by a table.
   */
  public static WordGeometry ofTfIdf(Embedding model, String table, int firstColumn) {
    Table words = model.part(table);
    Table means = model.parts().get(ContentRows.MEANS);
    float[] idf = model.part(ContentRows.IDF).toArray();
    double[] centre = new double[words.columns()];
    for (int word = 0; means != null && word < idf.length; word++) {
      for (int column = 0; column < centre.length; column++) {
        centre[column] += means.get(0, word) * words.get(word, column);
      }
    }
    return new WordGeometry(
        words, (texts, workers) -> TfIdf.of(texts, workers, _ -> idf).rows(), centre, firstColumn);
  }
}
