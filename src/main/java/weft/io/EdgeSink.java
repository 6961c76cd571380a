package weft.io;

import java.util.List;
import weft.core.Workers;
import weft.network.Graph;
import weft.network.GraphBuilder;

/**
 * Turns rows of ids into a graph, whatever form they had. One thread gives it the rows in the order
 * of their places. The ids are numbered by the time that {@link #build} returns.
 */
final class EdgeSink {
  static final double NO_WEIGHT = -1;

  private final Places places;
  private final NodeIds ids;
  private final IdMatch match;
  private final Workers workers;
  private final GraphBuilder builder;
  private final IntList placeOfEdge = new IntList();
  private final Tally selfLoops = new Tally();
  private final Tally weightless = new Tally();

  EdgeSink(Places places, NodeIds ids, IdMatch match, boolean directed, Workers workers) {
    this.places = places;
    this.ids = ids;
    this.match = match;
    this.workers = workers;
    this.builder = new GraphBuilder(directed);
  }

  /**
   * @param weight finite and not negative, or {@link #NO_WEIGHT}
   * @param row what a message about an empty id quotes
   */
  void add(String source, String target, double weight, int place, String row) {
    workers.stopIfCancelled();
    int from = node(source, place, row);
    int to = node(target, place, row);
    if (from == to) {
      selfLoops.add(place);
    } else if (weight == 0) {
      weightless.add(place);
    } else {
      placeOfEdge.add(place);
      if (weight != NO_WEIGHT) {
        builder.add(from, to, weight);
      } else {
        builder.add(from, to);
      }
    }
  }

  /** Names a node that may have no edge. */
  void addNode(String id, int place, String row) {
    int _ = node(id, place, row);
  }

  /** Ends the rows, and notes what was dropped or merged. */
  Graph build(List<String> notes) {
    Graph graph = builder.build(ids.size());
    selfLoops.report(notes, places, "dropped", "self-loop");
    weightless.report(notes, places, "dropped", "zero-weight edge");
    int repeats = builder.size() - graph.edgeCount();
    if (repeats > 0) {
      String where = places.where(placeOfEdge.get(builder.firstRepeat(graph)));
      notes.add(
          graph.directed()
              ? Tally.note(where, "merged", repeats, "repeated edge")
              : Tally.note(where, "merged", repeats, "repeated or reversed edge")
                  + " (training with --directed keeps directions apart)");
    }
    return graph;
  }

  private int node(String id, int place, String row) {
    int node = ids.node(id, places, place, row);
    match.sawInEdge(node, place);
    return node;
  }
}
