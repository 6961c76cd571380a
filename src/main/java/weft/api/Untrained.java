package weft.api;

import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import weft.method.Embedding;
import weft.method.Recipe;
import weft.method.catalog.Methods;
import weft.network.Network;

/**
 * Marks the nodes that have nothing which their method reads, so that their vectors say nothing.
 */
final class Untrained {
  static final String ROWS = "untrained";
  private static final String COUNT = "untrained nodes";

  private Untrained() {}

  static Embedding marked(Embedding embedding, Dataset data, Training training) {
    Network network = data.network();
    Recipe.Needs needs = Methods.named(training.method()).needs();
    double[] strengths = network.graph().strengths();
    // Without an edge list, the edges are made of the content.
    boolean readsContent = needs != Recipe.Needs.EDGES || !data.has(Input.Role.EDGES);
    int[] rows =
        IntStream.range(0, network.nodes())
            .filter(node -> needs == Recipe.Needs.CONTENT || strengths[node] == 0)
            .filter(node -> !readsContent || !network.content().has(node))
            .toArray();
    if (rows.length == 0) {
      return embedding;
    }
    Map<String, int[]> indices = new TreeMap<>(embedding.indices());
    indices.put(ROWS, rows);
    return embedding.withIndices(indices).withFact(COUNT, rows.length);
  }
}
