package weft.evaluate;

import weft.compute.Backend;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;

/**
 * Trains on some of the linked pairs, and tells the rest from strangers by the dot product, or by
 * the score of a {@link Method.Pairwise} method.
 *
 * @param allAuc over every test pair
 * @param seenAuc over the pairs whose ends both have a training edge; NaN if there are none
 */
public record LinkPrediction(
    int testLinks, double allAuc, int seenLinks, double seenAuc, Table vectors) {
  public static void requireShare(double trainShare) {
    WeftException.require(
        trainShare > 0 && trainShare < 1,
        "--train-share must be between 0 and 1, not %s",
        trainShare);
  }

  public static LinkPrediction of(Network network, Method method, double trainShare, Job job) {
    requireShare(trainShare);
    LinkSplit split =
        LinkSplit.of(
            network.graph(), pairs -> pairs - (int) (trainShare * pairs), job.seed().child("test"));
    LinkPairs test = split.test();
    WeftException.require(
        split.train().edgeCount() > 0, "no edge is left to train on; raise --train-share");
    WeftException.require(
        test.count() > test.links(), "there are no unlinked pairs to tell the test edges from");
    Embedding model = method.fit(network.withGraph(split.train()), job);
    float[] scores =
        method instanceof Method.Pairwise pairwise
            ? pairwise.score(model, test.left(), test.right(), job)
            : dots(job.backend(), model.vectors(), test);
    Csr known = split.train().neighbours();
    double seenAuc = test.auc(scores, test.placesAmong(node -> known.length(node) > 0));
    return new LinkPrediction(
        test.links(), test.auc(scores), split.seen().links(), seenAuc, model.vectors());
  }

  private static float[] dots(Backend ops, Table vectors, LinkPairs pairs) {
    try (Scope _ = ops.scope()) {
      return ops.pairDots(ops.upload(vectors), pairs.left(), pairs.right());
    }
  }
}
