package weft.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.core.Workers;
import weft.network.Corpus;
import weft.network.Generator;
import weft.network.Graph;
import weft.network.Network;

/**
 * Loads a network from an edge list and, optionally, documents. Each file is read once, so either
 * may be a pipe.
 *
 * <p>The nodes are the documents in file order, and then the ids that only edges name, in order of
 * first appearance. The result is the same at any thread count.
 */
public final class NetworkReader {
  private NetworkReader() {}

  public static LoadedNetwork read(NetworkFiles files, TextRules rules, Workers workers) {
    List<String> notes = new ArrayList<>();
    Map<String, String> sha256 = new TreeMap<>();
    NodeIds ids = new NodeIds();
    Path docsPath = files.docs();
    Corpus corpus = Corpus.withoutText(0);
    Graph graph;
    try (Lines edges = new Lines(files.edges(), files.charset())) {
      if (docsPath == null) {
        graph = EdgeReader.read(edges, files, ids, new IdMatch(0), notes);
      } else {
        try (Lines docs = new Lines(docsPath, files.charset())) {
          Documents documents = DocumentForms.open(docs, files.docsLayout(), rules);
          corpus = new DocumentReader(docs, documents, ids).read(rules, workers, notes);
          IdMatch match = new IdMatch(ids.size());
          graph = EdgeReader.read(edges, files, ids, match, notes);
          match.check(ids.list(), edges, docs, documents instanceof LineDocuments, notes);
          sha256.put("docs", docs.sha256());
        }
      }
      sha256.put("edges", edges.sha256());
    }
    reportIsolated(graph, notes);
    return new LoadedNetwork(
        new Network(ids.list(), graph, padded(corpus, ids.size())),
        List.copyOf(notes),
        Collections.unmodifiableMap(sha256));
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

  /** Gives the nodes beyond the corpus an empty text. */
  private static Corpus padded(Corpus corpus, int nodes) {
    int[] offsets = Arrays.copyOf(corpus.offsets(), nodes + 1);
    Arrays.fill(offsets, corpus.documents(), nodes + 1, corpus.tokens().length);
    return new Corpus(corpus.words(), offsets, corpus.tokens());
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
