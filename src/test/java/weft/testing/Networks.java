package weft.testing;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Table;
import weft.core.Workers;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.network.Corpus;
import weft.network.Generator;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;

/** Small graphs and texts to test on. */
public final class Networks {
  private Networks() {}

  /** Has an edge wherever {@code weights} is positive. */
  public static Graph graph(int nodes, boolean directed, Table.Values weights) {
    GraphBuilder builder = new GraphBuilder(directed);
    for (int u = 0; u < nodes; u++) {
      for (int v = directed ? 0 : u + 1; v < nodes; v++) {
        double weight = u == v ? 0 : weights.at(u, v);
        if (weight > 0) {
          builder.add(u, v, weight);
        }
      }
    }
    return builder.build(nodes);
  }

  /** Each edge is there with the given chance, at a random weight. */
  public static Graph random(int nodes, boolean directed, double chance, Random random) {
    return graph(
        nodes, directed, (_, _) -> random.nextDouble() < chance ? random.nextDouble(0.1, 5) : 0);
  }

  public static Corpus corpus(int documents, int vocabulary, IntFunction<int[]> text) {
    List<int[]> texts = IntStream.range(0, documents).mapToObj(text).toList();
    int[] lengths = Arrays.copyOf(texts.stream().mapToInt(t -> t.length).toArray(), documents + 1);
    return new Corpus(
        names("word", vocabulary),
        Csr.countsToOffsets(lengths),
        texts.stream().flatMapToInt(Arrays::stream).toArray());
  }

  public static Network of(Graph graph, Corpus corpus) {
    return new Network(names("node", graph.nodes()), graph, corpus);
  }

  /** Four planted communities, with five edges and twenty words for each node. */
  public static Generator planted(int nodes, int vocabulary) {
    return new Generator(new Generator.Settings(nodes, 5L * nodes, 20, vocabulary, 4, 1));
  }

  public static Network of(Generator generated) {
    try (Workers workers = new Workers(1)) {
      return NetworkReader.read(generated, TextRules.defaults(), workers);
    }
  }

  private static List<String> names(String stem, int count) {
    return IntStream.range(0, count).mapToObj(i -> stem + i).toList();
  }
}
