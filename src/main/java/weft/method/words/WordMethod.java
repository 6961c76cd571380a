package weft.method.words;

import weft.core.Table;
import weft.method.AmongWords;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.WordGeometry;
import weft.network.Newcomers;

/**
 * A method that builds on word vectors. It takes those of the network's content, which must be as
 * long as its own vectors, or trains them if there are none.
 */
public interface WordMethod extends Method.Inductive, Method.OnWordVectors, AmongWords {
  /** As {@link #embed}, with the other tables that have a row for each newcomer. */
  Embedding place(Embedding model, Newcomers newcomers, Job job);

  @Override
  default Table embed(Embedding model, Newcomers newcomers, Job job) {
    return place(model, newcomers, job).vectors();
  }

  @Override
  default WordGeometry geometry(Embedding model) {
    WordSpace space = WordSpace.of(model);
    double[] centre = new double[space.table().columns()];
    return new WordGeometry(
        space.table(), (texts, workers) -> space.bags(texts, workers).shares(), centre, 0);
  }
}
