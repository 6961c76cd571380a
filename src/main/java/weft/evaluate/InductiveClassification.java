package weft.evaluate;

import static weft.core.WeftException.require;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Finite;
import weft.method.Job;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.network.Labels;
import weft.network.Network;
import weft.network.Newcomers;
import weft.network.NodeSplit;

/**
 * A {@link Classification} of nodes that the method never saw. It trains on the subgraph of the
 * training nodes alone, and then embeds those and the test nodes from their content.
 */
public record InductiveClassification(Classification classification) implements Task.HeldOut {
  public InductiveClassification(double trainShare) {
    this(new Classification(trainShare));
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    require(!network.content().isEmpty(), "--inductive needs --docs or --features");
    classification.check(network, labels);
  }

  @Override
  public boolean embedsNewNodes() {
    return true;
  }

  @Override
  public Scores score(Method method, Network network, @Nullable Labels labels, Job job) {
    check(network, labels);
    Method.Inductive inductive = Methods.inductive("this method", method);
    Labels known = LabelSplit.usable(labels);
    LabelSplit split = classification.split(network, known, job.seed());
    int[] places = Csr.placesOf(split.train(), network.nodes());
    int[] others = IntStream.range(0, places.length).filter(node -> places[node] < 0).toArray();
    NodeSplit parts = NodeSplit.holdingOut(network, others);
    Network train = parts.train();
    require(!train.content().isEmpty(), "no word is left to train on; raise --train-share");
    Embedding model = Finite.trained(method.fit(train, job));
    Csr noLinks = Csr.empty(train.nodes(), train.nodes());
    Table seen =
        Finite.placed(
            inductive.embed(model, new Newcomers(train.ids(), train.content(), noLinks), job));
    Table vectors = Table.zeros(network.nodes(), seen.columns());
    place(seen, parts.trainNodes(), vectors);
    place(Finite.placed(inductive.embed(model, parts.test(), job)), parts.testNodes(), vectors);
    return LabelScores.of(vectors, known, split, job);
  }

  static void place(Table rows, int[] nodes, Table vectors) {
    for (int row = 0; row < nodes.length; row++) {
      var _ = vectors.row(nodes[row]).copyFrom(rows.row(row));
    }
  }
}
