package weft.network;

import java.util.Arrays;

/**
 * Edges in the order in which they came. They lie in pages, so that growing copies nothing. Edge
 * {@code e} has the ends {@code 2e}, its source, and {@code 2e + 1}, its target.
 */
final class EdgeList {
  private static final int PAGE_BITS = 15;
  private static final int PAGE = 1 << PAGE_BITS;

  private int[][] nodes = {new int[2 * 16]};
  private double[][] weights = {};
  private int size;

  int size() {
    return size;
  }

  boolean weighted() {
    return weights.length > 0;
  }

  int node(int end) {
    return nodes[end >>> (PAGE_BITS + 1)][end & (2 * PAGE - 1)];
  }

  double weight(int edge) {
    return weights[edge >>> PAGE_BITS][edge & (PAGE - 1)];
  }

  void add(int source, int target) {
    int page = size >>> PAGE_BITS;
    int at = 2 * (size & (PAGE - 1));
    if (page == nodes.length) {
      nodes = Arrays.copyOf(nodes, 2 * page);
    }
    if (nodes[page] == null) {
      nodes[page] = new int[2 * PAGE];
    } else if (at == nodes[page].length) {
      nodes[page] = Arrays.copyOf(nodes[page], 2 * at);
    }
    nodes[page][at] = source;
    nodes[page][at + 1] = target;
    size++;
  }

  /** Gives the last edge its weight, and 1 to those before it if they have none. */
  void weighLast(double weight) {
    for (int edge = weighted() ? size : 0; edge < size - 1; edge++) {
      weigh(edge, 1);
    }
    weigh(size - 1, weight);
  }

  private void weigh(int edge, double weight) {
    int page = edge >>> PAGE_BITS;
    if (page == weights.length) {
      weights = Arrays.copyOf(weights, 2 * page + 1);
    }
    if (weights[page] == null) {
      weights[page] = new double[PAGE];
    }
    weights[page][edge & (PAGE - 1)] = weight;
  }
}
