package weft.evaluate;

import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.search.Similarity;
import weft.network.HiddenLinks;
import weft.network.Labels;
import weft.network.LinkPairs;
import weft.network.Network;

/**
 * Trains on a share of the linked pairs, and tells the rest from strangers. Its scores are {@code
 * AUC}, {@code seen AUC} (over the pairs whose ends both have a training edge) and {@code AP}; the
 * same three after the word {@code logistic}; {@code hits@1}, {@code hits@10}, {@code hits@100} and
 * {@code MRR}.
 *
 * @param by with {@code DOT}, a method that reads pairs together gives its own scores
 */
public record LinkPrediction(double trainShare, Similarity by) implements Task.HeldOut {
  /** The scores, and the vectors that earned them: a row for each node. */
  public record Outcome(Scores scores, Table vectors) {}

  public LinkPrediction {
    HiddenLinks.requireShare(trainShare);
  }

  public LinkPrediction(double trainShare) {
    this(trainShare, Similarity.DOT);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    HiddenLinks.check(network.graph(), trainShare);
  }

  @Override
  public Scores score(Method method, Network network, @Nullable Labels labels, Job job) {
    return run(method, network, job).scores();
  }

  public Outcome run(Method method, Network network, Job job) {
    HiddenLinks hidden = HiddenLinks.of(network, trainShare, job.seed());
    LinkPairs test = hidden.test();
    Embedding model = Finite.trained(method.fit(hidden.train(), job));
    float[] own =
        by == Similarity.DOT && method instanceof Method.Pairwise pairwise
            ? pairwise.score(model, test.left(), test.right(), job)
            : null;
    var nodes = new LinkScores.Nodes(model.vectors(), hidden.train().graph().neighbours());
    return new Outcome(
        LinkScores.of(nodes, test, own, by, job), model.vectors().select(hidden.numbers()));
  }
}
