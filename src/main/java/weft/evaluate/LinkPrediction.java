package weft.evaluate;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Job;
import weft.method.Method;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;

/**
 * Trains on some of the linked pairs, and tells the rest from strangers by the dot product.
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
    Table vectors = method.fit(network.withGraph(split.train()), job).vectors();
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      Matrix matrix = ops.upload(vectors);
      LinkPairs seen = split.seen();
      return new LinkPrediction(
          test.links(), auc(ops, matrix, test), seen.links(), auc(ops, matrix, seen), vectors);
    }
  }

  private static double auc(Backend ops, Matrix vectors, LinkPairs pairs) {
    return pairs.auc(ops.pairDots(vectors, pairs.left(), pairs.right()));
  }
}
