package weft.method;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Seed;
import weft.core.Table;

/** The directions around which documents gather, by {@link KMeans}. */
public final class Topics {
  /** Their name in a model that keeps them. */
  public static final String PART = "topics";

  public static final int USUAL = 32;
  public static final int MOST = 1024;

  private Topics() {}

  /**
   * Gives a row of unit length for each topic, or of zeros where the documents fill no more topics.
   *
   * @param documents rows of unit length, or of zeros
   */
  public static Table fit(LinearAlgebra ops, Matrix documents, int count, Seed seed) {
    try (Scope _ = ops.scope()) {
      Table centres = new KMeans(ops, documents).fit(count, 1, seed.child(PART)).weights();
      Matrix topics = ops.upload(Table.of(count, documents.columns(), centres::get));
      ops.normalizeRows(topics, 1);
      return ops.download(topics);
    }
  }
}
