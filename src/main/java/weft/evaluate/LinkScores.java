package weft.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Job;
import weft.method.search.Search;
import weft.method.search.Similarity;
import weft.network.LinkPairs;

/** What every form of link prediction measures, once it has vectors and test pairs. */
final class LinkScores {
  private static final List<Integer> HITS = List.of(1, 10, 100);

  /** Some nodes, with the links among them that training saw. */
  record Nodes(Table vectors, Csr known) {}

  private final Map<String, Double> values = new LinkedHashMap<>();
  private final Map<String, Integer> counts = new LinkedHashMap<>();
  private final LinkPairs test;

  /** The places of the pairs whose ends both have a training edge; null for held-out nodes. */
  private final int @Nullable [] seen;

  private LinkScores(LinkPairs test, Csr known) {
    this.test = test;
    seen = known.entries() == 0 ? null : test.placesAmong(node -> known.length(node) > 0);
  }

  /** For test pairs among the trained nodes. A method's own scores replace the similarities. */
  static Scores of(Nodes nodes, LinkPairs test, float @Nullable [] own, Similarity by, Job job) {
    Nodes scaled = scaled(nodes, by, job.backend());
    return new LinkScores(test, nodes.known()).measure(scaled, scaled, own, job);
  }

  /** For test pairs among nodes that training never saw. */
  static Scores amongNew(Nodes trained, Table placed, LinkPairs test, Similarity by, Job job) {
    Nodes tested = new Nodes(placed, Csr.empty(placed.rows(), placed.rows()));
    return new LinkScores(test, tested.known())
        .measure(scaled(trained, by, job.backend()), scaled(tested, by, job.backend()), null, job);
  }

  private static Nodes scaled(Nodes nodes, Similarity by, Backend ops) {
    if (by == Similarity.DOT) {
      return nodes;
    }
    try (Scope _ = ops.scope()) {
      return new Nodes(ops.download(Search.upload(ops, nodes.vectors(), by)), nodes.known());
    }
  }

  private Scores measure(Nodes trained, Nodes tested, float @Nullable [] own, Job job) {
    Backend ops = job.backend();
    job.progress().stage("scoring links");
    Separation plain;
    LinkRanks ranks;
    try (Scope _ = ops.scope()) {
      Matrix vectors = ops.upload(tested.vectors());
      plain = separate("", own != null ? own : ops.pairDots(vectors, test.left(), test.right()));
      ranks = LinkRanks.of(ops, vectors, tested.known(), test, job.seed().child("ranked"));
    }
    PairClassifier classifier = PairClassifier.fit(trained.vectors(), trained.known(), job);
    Separation _ = separate("logistic ", classifier.scores(tested.vectors(), test, job.workers()));
    for (int k : HITS) {
      values.put("hits@" + k, ranks.hits(k));
    }
    values.put("MRR", ranks.meanReciprocal());
    counts.put("test edges", test.links());
    if (seen != null) {
      counts.put("seen edges", test.linksAt(seen));
    }
    return new Scores(values, counts, List.of(plain.roc(), plain.precisionRecall()));
  }

  private Separation separate(String prefix, float[] scores) {
    for (float score : scores) {
      if (!Float.isFinite(score)) {
        throw new WeftException("a pair's score is not finite: the vectors' values are too large");
      }
    }
    Separation all = new Separation(scores, test.links());
    values.put(prefix + "AUC", all.auc());
    if (seen != null) {
      values.put(prefix + "seen AUC", test.auc(scores, seen));
    }
    values.put(prefix + "AP", all.averagePrecision());
    return all;
  }
}
