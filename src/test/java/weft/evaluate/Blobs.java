package weft.evaluate;

import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Table;
import weft.network.Corpus;
import weft.network.GraphBuilder;
import weft.network.Labels;
import weft.network.Network;
import weft.testing.Networks;

/** Labels, and vectors that lie near the axes of their classes. */
public final class Blobs {
  private Blobs() {}

  public static Labels labels(int nodes, int classes, IntFunction<int[]> ofNode) {
    Corpus lists = Networks.corpus(nodes, classes, ofNode);
    Csr rows = new Csr(classes, lists.offsets(), lists.tokens(), new float[lists.tokens().length]);
    return new Labels(
        IntStream.range(0, classes).mapToObj("class%03d"::formatted).toList(),
        rows.map((_, _, _) -> 1));
  }

  /** Node i has class {@code i % classes}. */
  public static Labels inTurn(int nodes, int classes) {
    return labels(nodes, classes, node -> new int[] {node % classes});
  }

  /** Each node has one class in turn, and every third node the next one too. */
  public static Labels overlapping(int nodes, int classes) {
    return labels(
        nodes,
        classes,
        node ->
            IntStream.of(node % classes, (node + (node % 3 == 0 ? 1 : 0)) % classes)
                .distinct()
                .sorted()
                .toArray());
  }

  public static Table vectors(Labels labels, double noise) {
    Random random = new Random(5);
    Csr classes = labels.ofNode();
    return Table.of(
        classes.rows(),
        classes.columns() + 3,
        (node, column) -> random.nextGaussian(classes.find(node, column) < 0 ? 0 : 1, noise));
  }

  public static Network bare(int nodes) {
    return Networks.of(new GraphBuilder(false).build(nodes), Corpus.withoutText(nodes));
  }
}
