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

  /** The weight of a row that only names a node. */
  static final double NO_EDGE = -2;

  private final Places places;
  private final NodeIds ids;
  private final IdMatch match;
  private final Workers workers;
  private final GraphBuilder builder;
  private final EdgeBatch pending = new EdgeBatch();
  private final RisingInts placeOfEdge = new RisingInts();
  private final Tally selfLoops = new Tally();
  private final Tally weightless = new Tally();
  private final boolean keepsLoops;
  private final int nodesBefore;
  private int nextNode;
  private volatile StringIntMap known;

  EdgeSink(Places places, NodeIds ids, IdMatch match, NetworkFiles files, Workers workers) {
    this.keepsLoops = files.selfLoops();
    this.places = places;
    this.ids = ids;
    this.match = match;
    this.workers = workers;
    this.builder = new GraphBuilder(files.directed());
    this.nodesBefore = ids.size();
    this.nextNode = nodesBefore;
    this.known = ids.snapshot();
  }

  /**
   * @param weight finite and not negative, or {@link #NO_WEIGHT}
   * @param row what a message about an empty id quotes
   */
  void add(String source, String target, double weight, int place, String row) {
    pending.from(source, places, place, row);
    pending.to(target, weight, places, place, row);
    drainIfFull();
  }

  /** Names a node that may have no edge. */
  void addNode(String id, int place, String row) {
    pending.from(id, places, place, row);
    pending.toNone(place);
    drainIfFull();
  }

  /** Does most of the work of {@link #addAll} ahead. Any thread may call it, at any time. */
  void prepare(EdgeBatch batch) {
    batch.ids().lookUp(known);
  }

  /** Empties a batch whose places count on from {@code placesBefore}. */
  void addAll(EdgeBatch batch, int placesBefore) {
    drain(pending, 0);
    drain(batch, placesBefore);
  }

  /** Ends the rows, and notes what was dropped or merged. */
  Graph build(List<String> notes) {
    drain(pending, 0);
    Graph graph = builder.build(ids.size(), workers);
    selfLoops.report(notes, places, keepsLoops ? "kept" : "dropped", "self-loop");
    weightless.report(notes, places, "dropped", "zero-weight edge");
    int repeats = builder.size() - graph.edgeCount();
    if (repeats > 0) {
      String where = places.where(placeOfEdge.get(builder.firstRepeat()));
      notes.add(
          graph.directed()
              ? Tally.note(where, "merged", repeats, "repeated edge")
              : Tally.note(where, "merged", repeats, "repeated or reversed edge")
                  + " (training with --directed keeps directions apart)");
    }
    return graph;
  }

  private void drainIfFull() {
    if (pending.isFull()) {
      drain(pending, 0);
    }
  }

  private void drain(EdgeBatch batch, int placesBefore) {
    workers.stopIfCancelled();
    ids.number(batch.ids());
    known = ids.snapshot();
    for (int edge = 0; edge < batch.size(); edge++) {
      int place = placesBefore + batch.place(edge);
      link(batch.source(edge), batch.target(edge), batch.weight(edge), place);
    }
    batch.clear();
  }

  /** A node that the edges bring is in them from its first row on. */
  private void saw(int node, int place) {
    if (node < nodesBefore || node == nextNode) {
      match.sawInEdge(node, place);
      nextNode = Math.max(nextNode, node + 1);
    }
  }

  private void link(int source, int target, double weight, int place) {
    saw(source, place);
    saw(target, place);
    if (weight == NO_EDGE) {
      return;
    }
    if (source == target && !(keepsLoops && weight == 0)) {
      selfLoops.add(place);
      if (keepsLoops) {
        builder.addLoop(source, weight == NO_WEIGHT ? 1 : weight, weight != NO_WEIGHT);
      }
    } else if (weight == 0) {
      weightless.add(place);
    } else {
      placeOfEdge.add(place);
      if (weight != NO_WEIGHT) {
        builder.add(source, target, weight);
      } else {
        builder.add(source, target);
      }
    }
  }
}
