package weft.network;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.WeftException;

/**
 * A network with some of its nodes held out. The rest is what files without them would give: their
 * edges are gone, and the vocabulary and the scale of the weights come from what is left.
 *
 * @param trainNodes for each node of {@code train}, its number in the whole network; rising
 * @param test the held-out nodes with their content alone, in the vocabulary of {@code train}
 * @param testNodes for each of those, its number in the whole network; rising
 */
public record NodeSplit(Network train, int[] trainNodes, Newcomers test, int[] testNodes) {
  /** Trains on a share of the nodes, drawn at random. */
  public static NodeSplit of(Network network, double trainShare, Seed seed) {
    int kept = (int) (trainShare * network.nodes());
    WeftException.require(
        kept > 0 && kept < network.nodes(),
        "--train-share %s of %,d nodes leaves none %s",
        trainShare,
        network.nodes(),
        kept > 0 ? "to test" : "to train on");
    int[] order = seed.permutation(network.nodes());
    return holdingOut(network, Arrays.copyOfRange(order, kept, order.length));
  }

  /** Holds out the given distinct nodes. */
  public static NodeSplit holdingOut(Network network, int... nodes) {
    int[] testNodes = Arrays.stream(nodes).sorted().toArray();
    int[] places = Csr.placesOf(testNodes, network.nodes());
    int[] trainNodes = IntStream.range(0, places.length).filter(node -> places[node] < 0).toArray();
    Network rest = network.among(trainNodes);
    int[] words = rest.corpus().ownWords();
    Network train =
        new Network(rest.ids(), rest.graph().withUnitMean(), rest.content().inWords(words));
    Newcomers test =
        new Newcomers(
            network.idsOf(testNodes),
            network.content().select(testNodes).inWords(words),
            Csr.empty(testNodes.length, trainNodes.length));
    return new NodeSplit(train, trainNodes, test, testNodes);
  }
}
