package weft.evaluate;

import static weft.core.WeftException.require;

import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.method.search.Similarity;
import weft.network.HiddenLinks;
import weft.network.Labels;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;
import weft.network.NodeSplit;

/**
 * Trains on a share of the nodes, embeds the rest from their content alone, and tells the links
 * among those from strangers. Its scores are those of {@link LinkPrediction}, less the seen ones.
 */
public record InductiveLinks(double trainShare, Similarity by) implements Task.HeldOut {
  public InductiveLinks {
    HiddenLinks.requireShare(trainShare);
  }

  public InductiveLinks(double trainShare) {
    this(trainShare, Similarity.DOT);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    require(!network.content().isEmpty(), "--inductive needs --docs or --features");
    require(network.graph().edgeCount() > 0, "there are no edges to hold out");
  }

  @Override
  public boolean embedsNewNodes() {
    return true;
  }

  @Override
  public Scores score(Method method, Network network, @Nullable Labels labels, Job job) {
    check(network, labels);
    Method.Inductive inductive = Methods.inductive("this method", method);
    Seed seed = job.seed().child("test");
    NodeSplit split = NodeSplit.of(network, trainShare, seed.child("nodes"));
    Csr among = network.graph().among(split.testNodes()).neighbours();
    LinkPairs test =
        LinkPairs.someOf(among, Integer.MAX_VALUE, seed.child("pairs"))
            .withStrangers(among, LinkSplit.STRANGERS, seed.child("strangers"));
    require(
        test.links() > 0,
        "no edge joins two of the %,d held-out nodes; lower --train-share",
        among.rows());
    LinkPairs.requireStrangers(test.count() > test.links());
    Network train = split.train();
    require(train.graph().edgeCount() > 0, "no edge is left to train on; raise --train-share");
    require(!train.content().isEmpty(), "no word is left to train on; raise --train-share");
    Embedding model = Finite.trained(method.fit(train, job));
    Table placed = Finite.placed(inductive.embed(model, split.test(), job));
    var trained = new LinkScores.Nodes(model.vectors(), train.graph().neighbours());
    return LinkScores.amongNew(trained, placed, test, by, job);
  }
}
