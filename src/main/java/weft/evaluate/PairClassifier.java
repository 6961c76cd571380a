package weft.evaluate;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;
import weft.method.Job;
import weft.method.Operators;
import weft.method.Statistics;
import weft.network.LinkPairs;

/** Logistic regression on the value-by-value (Hadamard) products of pairs' vectors. */
record PairClassifier(float[] weights) {
  /** With more training links, this many are drawn. Each brings one stranger. */
  static final int MOST_LINKS = 10_000;

  private static final int PAIRS_PER_TASK = 1024;

  /** Sees the training graph alone, so a test link may well be drawn as a pair of strangers. */
  static PairClassifier fit(Table vectors, Csr neighbours, Job job) {
    Seed seed = job.seed().child("classifier");
    LinkPairs pairs =
        LinkPairs.someOf(neighbours, MOST_LINKS, seed.child("pairs"))
            .withStrangers(neighbours, 1, seed.child("strangers"));
    Table products = Table.zeros(pairs.count(), vectors.columns());
    job.workers()
        .forItems(
            pairs.count(),
            PAIRS_PER_TASK,
            (pair, _) -> {
              for (int column = 0; column < vectors.columns(); column++) {
                products.set(pair, column, product(vectors, pairs, pair, column));
              }
            });
    Csr linked = Csr.column(pairs.count(), _ -> 1).filter((pair, _) -> pair < pairs.links());
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      Matrix raw = ops.upload(products);
      Matrix features = ops.zerosLike(raw);
      // At a mean square length of 1, the penalty means the same whatever the vectors' scale.
      double squares = Statistics.sumOfSquares(ops, raw);
      Operators.add(
          ops, squares == 0 ? 0 : (float) Math.sqrt(pairs.count() / squares), raw, 0, features);
      Logistic model = Logistic.fit(features, linked, Logistic.USUAL_PENALTY, job);
      return new PairClassifier(model.weights().toArray());
    }
  }

  /** Scores that rank the pairs as the model's probabilities do. */
  float[] scores(Table vectors, LinkPairs pairs, Workers workers) {
    float[] scores = new float[pairs.count()];
    workers.forItems(
        scores.length,
        PAIRS_PER_TASK,
        (pair, _) -> {
          float sum = 0;
          for (int column = 0; column < vectors.columns(); column++) {
            sum += weights[column] * product(vectors, pairs, pair, column);
          }
          scores[pair] = sum;
        });
    return scores;
  }

  private static float product(Table vectors, LinkPairs pairs, int pair, int column) {
    return vectors.get(pairs.left()[pair], column) * vectors.get(pairs.right()[pair], column);
  }
}
