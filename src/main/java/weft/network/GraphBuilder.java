package weft.network;

import java.util.Arrays;
import java.util.BitSet;
import weft.core.Csr;
import weft.core.WeftException;

/**
 * Collects edges in any order and builds a {@link Graph} in time and memory linear in nodes plus
 * edges.
 *
 * <p>Self-loops and edges of weight zero are dropped. Repeats become one edge: given weights add up
 * within one direction, and an undirected edge takes the larger direction. Weights are then scaled
 * to a mean of 1, so their unit never matters. Without given weights every edge weighs 1.
 */
public final class GraphBuilder {
  /** An undirected edge takes two entries of a {@link Csr}. */
  public static final int MOST_EDGES = 1_000_000_000;

  private final boolean directed;
  private int[] sources = new int[16];
  private int[] targets = new int[16];
  private double[] weights = new double[0];
  private double heaviest = 1;
  private int size;

  public GraphBuilder(boolean directed) {
    this.directed = directed;
  }

  /** Adds an edge without a weight. Beside weighted edges it weighs 1. */
  public void add(int source, int target) {
    if (weighted()) {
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
    if (weights.length < size) {
      int known = weights.length;
      weights = Arrays.copyOf(weights, sources.length);
      Arrays.fill(weights, known, size, 1);
    }
    weights[size - 1] = weight;
  }

  /** The number of edges added and not dropped, repeats included. */
  public int size() {
    return size;
  }

  /** Builds the graph on the nodes from 0 up to {@code nodes}, which must cover every edge. */
  public Graph build(int nodes) {
    Csr edges = mergeRepeats(byTarget(nodes).transpose());
    if (!directed) {
      edges = largerOf(edges, edges.transpose());
    }
    if (weighted()) {
      scaleToMeanOne(edges.values());
    }
    return new Graph(edges, directed);
  }

  /** The position among the kept edges of the first that repeats an earlier one, or -1. */
  public int firstRepeat(Graph built) {
    Csr edges = built.edges();
    BitSet seen = new BitSet(edges.entries());
    for (int edge = 0; edge < size; edge++) {
      int row = directed ? sources[edge] : Math.max(sources[edge], targets[edge]);
      int column = directed ? targets[edge] : Math.min(sources[edge], targets[edge]);
      int entry = Arrays.binarySearch(edges.indices(), edges.start(row), edges.end(row), column);
      if (seen.get(entry)) {
        return edge;
      }
      seen.set(entry);
    }
    return -1;
  }

  private boolean weighted() {
    return weights.length > 0;
  }

  private void append(int source, int target) {
    if (size == sources.length) {
      WeftException.require(size < MOST_EDGES, "a graph holds at most %,d edges", MOST_EDGES);
      int capacity = Math.min(MOST_EDGES, size + size / 2);
      sources = Arrays.copyOf(sources, capacity);
      targets = Arrays.copyOf(targets, capacity);
    }
    sources[size] = source;
    targets[size++] = target;
  }

  /** The first pass of a radix sort; transposing the result is the second. */
  private Csr byTarget(int nodes) {
    int[] next = new int[nodes + 1];
    for (int edge = 0; edge < size; edge++) {
      next[targets[edge]]++;
    }
    int[] offsets = Csr.countsToOffsets(next).clone();
    int[] indices = new int[size];
    float[] values = new float[size];
    Arrays.fill(values, 1);
    for (int edge = 0; edge < size; edge++) {
      int place = next[targets[edge]]++;
      indices[place] = sources[edge];
      if (weighted()) {
        // Relative to the heaviest, no weight and no sum of weights leaves the range of a float.
        values[place] = (float) (weights[edge] / heaviest);
      }
    }
    return new Csr(nodes, offsets, indices, values);
  }

  /** Overwrites {@code sorted}, in whose rows repeats are neighbours. */
  private Csr mergeRepeats(Csr sorted) {
    int[] offsets = new int[sorted.rows() + 1];
    int[] indices = sorted.indices();
    float[] values = sorted.values();
    int kept = 0;
    for (int row = 0; row < sorted.rows(); row++) {
      for (int entry = sorted.start(row); entry < sorted.end(row); kept++) {
        int column = indices[entry];
        double sum = 0;
        while (entry < sorted.end(row) && indices[entry] == column) {
          sum += values[entry++];
        }
        indices[kept] = column;
        values[kept] = weighted() ? (float) sum : 1;
      }
      offsets[row + 1] = kept;
    }
    return trimmed(offsets, indices, values);
  }

  private static Csr largerOf(Csr left, Csr right) {
    int[] offsets = new int[left.rows() + 1];
    int[] indices = new int[left.entries() + right.entries()];
    float[] values = new float[indices.length];
    int kept = 0;
    for (int row = 0; row < left.rows(); row++) {
      int l = left.start(row);
      int r = right.start(row);
      for (; l < left.end(row) || r < right.end(row); kept++) {
        int leftColumn = l < left.end(row) ? left.indices()[l] : Integer.MAX_VALUE;
        int rightColumn = r < right.end(row) ? right.indices()[r] : Integer.MAX_VALUE;
        float leftValue = leftColumn <= rightColumn ? left.values()[l++] : 0;
        float rightValue = rightColumn <= leftColumn ? right.values()[r++] : 0;
        indices[kept] = Math.min(leftColumn, rightColumn);
        values[kept] = Math.max(leftValue, rightValue);
      }
      offsets[row + 1] = kept;
    }
    return trimmed(offsets, indices, values);
  }

  private static Csr trimmed(int[] offsets, int[] indices, float[] values) {
    int nodes = offsets.length - 1;
    int entries = offsets[nodes];
    return entries == indices.length
        ? new Csr(nodes, offsets, indices, values)
        : new Csr(nodes, offsets, Arrays.copyOf(indices, entries), Arrays.copyOf(values, entries));
  }

  private static void scaleToMeanOne(float[] values) {
    double sum = 0;
    for (float value : values) {
      sum += value;
    }
    double mean = sum / values.length;
    for (int entry = 0; entry < values.length; entry++) {
      values[entry] = Math.max(Float.MIN_NORMAL, (float) (values[entry] / mean));
    }
  }
}
