package weft.network;

import java.util.Arrays;
import java.util.Locale;
import weft.core.Csr;
import weft.core.WeftException;
import weft.core.Workers;

/**
 * Collects edges in any order and builds a {@link Graph}, once.
 *
 * <p>Self-loops and edges of weight zero are dropped. Repeats become one edge: given weights add up
 * within one direction, and an undirected edge takes the larger direction. Weights are then scaled
 * to a mean of 1, so their unit never matters. Without given weights every edge weighs 1.
 */
public final class GraphBuilder {
  /** An undirected edge takes two entries of a {@link Csr}. */
  public static final int MOST_EDGES = 1_000_000_000;

  private static final int EDGES_WORTH_COLLECTING = 1 << 23;

  /** Over the mean edge. A walk all but stays put there, and sums of weights remain finite. */
  private static final double HEAVIEST_LOOP = 1e9;

  private final boolean directed;
  private EdgeList edges = new EdgeList();
  private double heaviest = 1;
  private double[] loops = new double[0];
  private int size;
  private int firstRepeat = -1;

  public GraphBuilder(boolean directed) {
    this.directed = directed;
  }

  /** Adds an edge without a weight. Beside weighted edges it weighs 1. */
  public void add(int source, int target) {
    if (edges.weighted()) {
      add(source, target, 1);
    } else if (source != target) {
      append(source, target);
    }
  }

  public void add(int source, int target, double weight) {
    if (!(weight >= 0 && Double.isFinite(weight))) {
      throw new IllegalArgumentException("a weight must be finite and not negative: " + weight);
    }
    if (source == target || weight == 0) {
      return;
    }
    heaviest = size == 0 ? weight : Math.max(heaviest, weight);
    append(source, target);
    edges.weighLast(weight);
  }

  /** Keeps a self-loop, beside the edges and on their scale. Only given weights add up. */
  public void addLoop(int node, double weight, boolean isGiven) {
    if (node >= loops.length) {
      loops = Arrays.copyOf(loops, node + node / 2 + 1);
    }
    loops[node] = isGiven ? loops[node] + weight : weight;
  }

  /** The number of edges added and not dropped, repeats included. */
  public int size() {
    return size;
  }

  /** Builds the graph on the nodes from 0 up to {@code nodes}, which must cover every edge. */
  public Graph build(int nodes) {
    try (Workers alone = new Workers(1)) {
      return build(nodes, alone);
    }
  }

  public Graph build(int nodes, Workers workers) {
    boolean weighted = edges.weighted();
    EdgeSort.Buckets sorted = sort(nodes, workers);
    int[] offsets = sorted.offsets();
    collect();
    int[] columns = sorted.packedColumns(workers);
    float[] values = weighted ? sorted.packedValues(workers) : null;
    sorted = null;
    collect();
    double unit = 1;
    if (values == null) {
      values = new float[columns.length];
      Arrays.fill(values, 1);
    } else {
      unit = heaviest * scaleToMeanOne(values);
    }
    Csr links = new Csr(nodes, offsets, columns, values);
    if (loops.length == 0) {
      return new Graph(links, directed);
    }
    float[] own = new float[Math.min(nodes, loops.length)];
    for (int node = 0; node < own.length; node++) {
      own[node] = (float) Math.min(loops[node] / unit, HEAVIEST_LOOP);
    }
    return new Graph(links, directed, own);
  }

  /** Once built: the position among the kept edges of the first repeat of an earlier one, or -1. */
  public int firstRepeat() {
    return firstRepeat;
  }

  private void append(int source, int target) {
    if (size++ == MOST_EDGES) {
      throw new WeftException(
          String.format(Locale.ROOT, "a graph holds at most %,d edges", MOST_EDGES));
    }
    edges.add(source, target);
  }

  /** Lets go of the edges, whose memory the graph is about to need. */
  private EdgeSort.Buckets sort(int nodes, Workers workers) {
    if (edges.size() != size) {
      throw new IllegalStateException("the graph is already built");
    }
    collect();
    EdgeSort sort = new EdgeSort(edges, directed, heaviest, nodes);
    edges = new EdgeList();
    EdgeSort.Buckets sorted = sort.sort(workers);
    firstRepeat = sort.firstRepeat();
    return sorted;
  }

  /** Left alone, the collector would grow the heap for the next array and keep the dead ones. */
  private void collect() {
    if (size >= EDGES_WORTH_COLLECTING) {
      System.gc();
    }
  }

  /** Returns the mean that they had. */
  private static double scaleToMeanOne(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    double mean = sum / values.length;
    for (int entry = 0; entry < values.length; entry++) {
      values[entry] = Math.max(Float.MIN_NORMAL, (float) (values[entry] / mean));
    }
    return mean;
  }
}
