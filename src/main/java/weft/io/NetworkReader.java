package weft.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import weft.core.Workers;
import weft.network.Generator;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;

/**
 * Loads a network from edges, documents and feature rows, any of which may be absent. Each text
 * file is read once, so it may be a pipe.
 *
 * <p>The nodes are the documents in file order, then the other feature rows, and then the ids that
 * only edges name, in order of first appearance. The result is the same at any thread count.
 */
public final class NetworkReader {
  private NetworkReader() {}

  public static LoadedNetwork read(NetworkFiles files, TextRules rules, Workers workers) {
    return read(files, rules, workers, _ -> {});
  }

  /** Also shows {@code onText} each document's text, in the order of the nodes. */
  public static LoadedNetwork read(
      NetworkFiles files, TextRules rules, Workers workers, Consumer<String> onText) {
    List<String> notes = new ArrayList<>();
    Map<String, String> sha256 = new TreeMap<>();
    NodeIds ids = new NodeIds();
    try (ContentReader content = new ContentReader(files, ids, workers, notes, sha256)) {
      content.read(rules, null, null, onText);
      int documents = ids.size();
      IdMatch match = new IdMatch(content.documents());
      Graph graph;
      Path path = files.edges();
      if (path != null) {
        EdgeForms.Read edges = EdgeForms.read(path, files, ids, match, workers, notes);
        graph = edges.graph();
        Path docs = files.docs();
        if (docs != null) {
          match.check(ids.list(), edges.places(), docs, content.documentsAreNumbered(), notes);
        }
        sha256.put("edges", edges.sha256());
        reportIsolated(graph, notes);
      } else {
        graph = new GraphBuilder(false).build(ids.size());
      }
      content.matchFeatures(match.inEdges());
      Network network = new Network(ids.list(), graph, content.content(ids.size()));
      return new LoadedNetwork(
          network,
          documents,
          List.copyOf(notes),
          Collections.unmodifiableMap(sha256),
          content.coverage(match.inEdges()));
    }
  }

  /** The network that reading the generator's files would give, without the files. */
  public static Network read(Generator generated, TextRules rules, Workers workers) {
    String[] ids = new String[generated.nodes()];
    Arrays.setAll(ids, generated::id);
    int[] next = {0};
    CorpusBuilder corpus = new CorpusBuilder(rules, workers);
    corpus.addAll(() -> next[0] < ids.length ? generated.text(next[0]++) : null);
    return new Network(List.of(ids), generated.graph(), corpus.build());
  }

  private static void reportIsolated(Graph graph, List<String> notes) {
    boolean[] isTarget = new boolean[graph.nodes()];
    if (graph.directed()) {
      for (int target : graph.edges().indices()) {
        isTarget[target] = true;
      }
    }
    int isolated = 0;
    for (int node = 0; node < graph.nodes(); node++) {
      isolated += graph.edges().length(node) == 0 && !isTarget[node] ? 1 : 0;
    }
    if (isolated > 0) {
      notes.add("nodes without an edge: " + isolated + " of " + graph.nodes());
    }
  }
}
