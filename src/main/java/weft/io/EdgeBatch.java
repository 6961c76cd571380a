package weft.io;

import java.util.Arrays;

/** Consecutive edges whose ids are not yet numbered. Any one thread may fill a batch. */
final class EdgeBatch {
  private final NameBatch ids = new NameBatch();

  /** An edge's ends are indices among the ids. */
  private int[] sources = new int[64];

  private int[] targets = new int[64];
  private int[] places = new int[64];
  private double[] weights = new double[64];
  private int size;
  private int source;

  /** Starts a row. */
  void from(String id, Places origin, int place, String row) {
    NodeIds.check(id, origin, place, row);
    int _ = ids.add(id);
    mergeSource();
  }

  /** Adds an edge from the row's source, with a weight as for {@link EdgeSink#add}. */
  void to(String id, double weight, Places origin, int place, String row) {
    NodeIds.check(id, origin, place, row);
    append(ids.add(id), weight, place);
  }

  /** Says that the row's source is a node, though it may have no edge. */
  void toNone(int place) {
    append(source, EdgeSink.NO_EDGE, place);
  }

  /** Adds a plain row, whose ids need no check but that of their lengths. */
  void add(PlainRows row, EdgeColumns columns, double weight, int place) {
    int _ = ids.add(row.field(columns.source()));
    mergeSource();
    append(ids.add(row.field(columns.target())), weight, place);
  }

  int size() {
    return size;
  }

  boolean isFull() {
    return Math.max(size, ids.size()) >= NameBatch.FULL;
  }

  NameBatch ids() {
    return ids;
  }

  /** The node, once the ids are numbered. */
  int source(int edge) {
    return ids.get(sources[edge]);
  }

  int target(int edge) {
    return ids.get(targets[edge]);
  }

  int place(int edge) {
    return places[edge];
  }

  double weight(int edge) {
    return weights[edge];
  }

  void clear() {
    ids.clear();
    size = 0;
    source = 0;
  }

  /** Rows in a sorted file repeat their source, which is then looked up once. */
  private void mergeSource() {
    source = ids.mergeLast(source);
  }

  private void append(int target, double weight, int place) {
    if (size == places.length) {
      sources = Arrays.copyOf(sources, 2 * size);
      targets = Arrays.copyOf(targets, 2 * size);
      places = Arrays.copyOf(places, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    sources[size] = source;
    targets[size] = target;
    places[size] = place;
    weights[size++] = weight;
  }
}
