package weft.io;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.WeftException;
import weft.core.Workers;
import weft.network.Content;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Newcomers;

/**
 * Loads new nodes for a trained model: the documents in file order, then the other feature rows,
 * and then the ids that only edges name and the model does not know.
 */
public final class NewcomerReader {
  private static final int NONE = -1;

  /** What reading needs to know of the model. Without text its vocabulary is empty. */
  public record Known(
      List<String> ids,
      List<String> vocabulary,
      TextRules.Language language,
      @Nullable FeatureShape features) {}

  /** As {@link LoadedNetwork}. */
  public record Loaded(Newcomers newcomers, List<String> notes, Map<String, String> sha256) {}

  private final Known model;
  private final NodeIds ids = new NodeIds();
  private final List<String> notes = new ArrayList<>();
  private final Map<String, String> sha256 = new TreeMap<>();

  /** For each id in the files, its row in the model and among the newcomers. It may have both. */
  private int[] modelRows = new int[0];

  private int[] newRows = new int[0];

  private NewcomerReader(Known model) {
    this.model = model;
  }

  public static Loaded read(NetworkFiles files, Known model, Workers workers) {
    return new NewcomerReader(model).read(files, workers);
  }

  private Loaded read(NetworkFiles files, Workers workers) {
    try (ContentReader reader = new ContentReader(files, ids, workers, notes, sha256)) {
      TextRules rules = new TextRules(model.language(), 1, Integer.MAX_VALUE);
      reader.read(rules, model.vocabulary(), model.features(), _ -> {});
      reader.matchFeatures(new BitSet());
      int withContent = ids.size();
      IdMatch match = new IdMatch(withContent);
      Graph graph = readEdges(files, match, workers);
      List<String> newIds = number(withContent);
      Csr links = links(graph, newIds.size());
      Path edges = files.edges();
      if (edges != null) {
        requireMatch(edges, match.inEdges(), withContent, newIds.size());
        report(edges, graph, links, newIds.size() - withContent);
      }
      Content content = reader.content(newIds.size());
      return new Loaded(new Newcomers(newIds, content, links), List.copyOf(notes), sha256);
    }
  }

  private Graph readEdges(NetworkFiles files, IdMatch match, Workers workers) {
    Path path = files.edges();
    if (path == null) {
      return new GraphBuilder(false).build(ids.size());
    }
    EdgeForms.Read edges = EdgeForms.read(path, files, ids, match, workers, notes);
    sha256.put("edges", edges.sha256());
    return edges.graph();
  }

  /** Gives every id its rows, and returns the newcomers' ids. */
  private List<String> number(int withContent) {
    modelRows = new int[ids.size()];
    newRows = new int[ids.size()];
    Arrays.fill(modelRows, NONE);
    int again = 0;
    for (int row = 0; row < model.ids().size(); row++) {
      int node = ids.find(model.ids().get(row));
      if (node != StringIntMap.ABSENT) {
        modelRows[node] = row;
        again += node < withContent ? 1 : 0;
      }
    }
    if (again > 0) {
      notes.add("ids that the model already has, embedded as if new: " + again);
    }
    List<String> all = ids.list();
    List<String> newIds = new ArrayList<>();
    for (int node = 0; node < all.size(); node++) {
      boolean isNew = node < withContent || modelRows[node] == NONE;
      newRows[node] = isNew ? newIds.size() : NONE;
      if (isNew) {
        newIds.add(all.get(node));
      }
    }
    return List.copyOf(newIds);
  }

  private boolean joins(int newcomer, int known) {
    return newRows[newcomer] != NONE && modelRows[known] != NONE;
  }

  private Csr links(Graph graph, int newcomers) {
    Csr pairs = graph.neighbours();
    Csr kept = pairs.filter((node, entry) -> joins(node, pairs.indices()[entry]));
    int[] offsets = new int[newcomers + 1];
    for (int node = 0; node < kept.rows(); node++) {
      if (newRows[node] != NONE) {
        offsets[newRows[node] + 1] = kept.end(node);
      }
    }
    int[] columns = new int[kept.entries()];
    Arrays.setAll(columns, entry -> modelRows[kept.indices()[entry]]);
    // Transposing twice sorts each row.
    Csr links = new Csr(model.ids().size(), offsets, columns, kept.values());
    return links.transpose().transpose().withUnitMean();
  }

  private void requireMatch(Path edges, BitSet inEdges, int withContent, int newcomers) {
    WeftException.require(newcomers > 0, "%s: names no node that is new to the model", edges);
    for (int node = -1; (node = inEdges.nextSetBit(node + 1)) >= 0; ) {
      if (node < withContent || modelRows[node] != NONE) {
        return;
      }
    }
    throw new WeftException(
        edges
            + ": no id matches a node's: the edges have "
            + IdMatch.samples(ids.list(), inEdges)
            + " and the model has "
            + IdMatch.samples(model.ids()));
  }

  private void report(Path path, Graph graph, Csr links, int onlyInEdges) {
    Csr edges = graph.edges();
    int betweenKnown = 0;
    int betweenNew = 0;
    for (int source = 0; source < edges.rows(); source++) {
      for (int entry = edges.start(source); entry < edges.end(source); entry++) {
        int target = edges.indices()[entry];
        boolean counts = graph.directed() || source < target;
        if (counts && !joins(source, target) && !joins(target, source)) {
          betweenKnown += newRows[source] == NONE ? 1 : 0;
          betweenNew += newRows[source] == NONE ? 0 : 1;
        }
      }
    }
    notes.add(
        path
            + ": "
            + links.filledRows()
            + " of "
            + Messages.count(links.rows(), "new node")
            + " linked to the model's");
    noteCount(path, "dropped", betweenKnown, "edge", "between two of the model's nodes");
    noteCount(path, "dropped", betweenNew, "edge", "between two new nodes");
    noteCount(path, "found", onlyInEdges, "new id", "that no other file has");
  }

  private void noteCount(Path path, String verb, int count, String noun, String which) {
    if (count > 0) {
      notes.add(path + ": " + verb + " " + Messages.count(count, noun) + " " + which);
    }
  }
}
