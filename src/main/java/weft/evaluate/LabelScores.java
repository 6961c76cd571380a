package weft.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Affine;
import weft.method.Job;
import weft.network.Labels;

/** What both forms of classification measure, once they have vectors and a split. */
final class LabelScores {
  /** The AUC sorts every class's score, so it takes a sample of this many nodes. */
  private static final int NODES_FOR_AUC = 4096;

  private static final int MOST_SORTED = 1 << 22;

  private LabelScores() {}

  static Scores of(Table vectors, Labels labels, LabelSplit split, Job job) {
    job.progress().stage("classifying");
    NodeClassifier classifier = NodeClassifier.fit(vectors, labels.ofNode(), split.train(), job);
    Csr truth = labels.ofNode().select(split.test());
    F1 told = new F1(truth);
    F1 untold = new F1(truth);
    classifier.rank(
        vectors,
        split.test(),
        NodeClassifier.mostLabels(labels.ofNode()),
        job,
        (ranked, first) -> {
          for (int row = first; row < first + ranked.rows().length / ranked.k(); row++) {
            int at = (row - first) * ranked.k();
            told.guess(row, ranked.rows(), at, truth.length(row));
            untold.guess(
                row,
                ranked.rows(),
                at,
                classifier.likelyCount(rank -> ranked.scores()[at + rank] > 0));
          }
        });
    Map<String, Double> values = new LinkedHashMap<>();
    values.put("Micro-F1", told.micro());
    values.put("Macro-F1", told.macro());
    if (labels.isMultiLabel()) {
      values.put("untold Micro-F1", untold.micro());
      values.put("untold Macro-F1", untold.macro());
    }
    Separation pairs = pairs(classifier.model(), vectors, labels, split.test(), job);
    values.put("Micro-AUC", pairs.auc());
    Map<String, Integer> counts = new LinkedHashMap<>();
    counts.put("training nodes", split.train().length);
    counts.put("test nodes", split.test().length);
    counts.put("classes", labels.classes().size());
    return new Scores(values, counts, List.of(pairs.precisionRecall()));
  }

  /** The true pairs of a node and a class, against the false ones. */
  private static Separation pairs(
      Logistic model, Table vectors, Labels labels, int[] test, Job job) {
    int classes = labels.classes().size();
    int[] sample =
        IntStream.of(job.seed().child("sorted").permutation(test.length))
            .limit(Math.min(NODES_FOR_AUC, MOST_SORTED / classes))
            .map(place -> test[place])
            .toArray();
    float[] scores;
    try (Scope _ = job.backend().scope()) {
      scores =
          new Affine(model.weights())
              .values(job.backend(), new UnitRows(vectors, sample).upload(job.backend()));
    }
    Csr truth = labels.ofNode().select(sample);
    // True pairs come in rising order, so a swap to the front never moves a later one.
    for (int row = 0; row < sample.length; row++) {
      for (int entry = truth.start(row); entry < truth.end(row); entry++) {
        int place = row * classes + truth.indices()[entry];
        float score = scores[place];
        scores[place] = scores[entry];
        scores[entry] = score;
      }
    }
    return new Separation(scores, truth.entries());
  }
}
