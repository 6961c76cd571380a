package weft.method.search;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;
import weft.method.Operators;

/** The pairs with the highest scores among all pairs of nodes: best first, the lower node left. */
public record BestPairs(int[] left, int[] right, float[] scores) {
  private static final int NODES_AT_ONCE = 2048;

  /** The first round looks this many times deeper than the mean node's share of the answer. */
  private static final int FIRST_DEPTH = 4;

  private static final int LEAST_DEPTH = 8;

  /**
   * A node that may have more partners worth a place.
   *
   * @param passed the partners that are excluded or were found, in rising order
   * @param ceiling no other partner scores higher
   */
  private record Open(int node, int[] passed, float ceiling) {}

  /**
   * Exact, in memory for the answer alone. A first round finds each node's best few among the later
   * nodes. Only a node whose every find is still among the best k is then searched deeper.
   *
   * @param excluded for each node, the partners to pass over, in rising order; symmetric
   */
  public static BestPairs of(Table vectors, Similarity similarity, int k, Csr excluded, Job job) {
    LinearAlgebra ops = job.backend();
    int nodes = vectors.rows();
    PairHeap kept = new PairHeap(Math.clamp((long) nodes * (nodes - 1) / 2, 1, k));
    List<Open> open = new ArrayList<>();
    for (int node = 0; node < nodes; node++) {
      int[] passed =
          Arrays.copyOfRange(excluded.indices(), excluded.start(node), excluded.end(node));
      open.add(new Open(node, passed, Float.POSITIVE_INFINITY));
    }
    int depth = Math.clamp((long) FIRST_DEPTH * k / Math.max(1, nodes), LEAST_DEPTH, Nearest.MOST);
    try (Scope _ = ops.scope()) {
      Matrix all = Search.upload(ops, vectors, similarity);
      for (; !open.isEmpty(); depth = Nearest.MOST) {
        List<Open> next = new ArrayList<>();
        for (int from = 0; from < open.size(); from += NODES_AT_ONCE) {
          job.progress().round("pairs of " + from + " of " + open.size() + " nodes");
          List<Open> some = open.subList(from, Math.min(open.size(), from + NODES_AT_ONCE));
          deepen(ops, all, some, depth, kept, next);
        }
        next.removeIf(node -> node.ceiling() <= kept.bar());
        open = next;
      }
    }
    return kept.sorted();
  }

  public int count() {
    return scores.length;
  }

  /** A pair is found from its lower node, so the nodes before the first of these are left out. */
  private static void deepen(
      LinearAlgebra ops, Matrix all, List<Open> some, int depth, PairHeap kept, List<Open> next) {
    int first = some.getFirst().node();
    Csr found;
    try (Scope _ = ops.scope()) {
      Matrix queries = Operators.gather(ops, all, some.stream().mapToInt(Open::node).toArray());
      Matrix later = all.slice(first, all.rows() - first);
      found = Search.best(ops, queries, later, depth, passedFrom(first, some, later.rows()));
    }
    for (int query = 0; query < some.size(); query++) {
      Open open = some.get(query);
      for (int place = found.start(query); place < found.end(query); place++) {
        int other = first + found.indices()[place];
        if (other > open.node()) {
          kept.offer(open.node(), other, found.values()[place]);
        }
      }
      if (found.length(query) == depth && found.values()[found.end(query) - 1] > kept.bar()) {
        IntStream finds = Arrays.stream(found.indices(), found.start(query), found.end(query));
        int[] passed =
            IntStream.concat(Arrays.stream(open.passed()), finds.map(row -> first + row)).toArray();
        Arrays.sort(passed);
        next.add(new Open(open.node(), passed, found.values()[found.end(query) - 1]));
      }
    }
  }

  /** What each node passes over among the nodes from {@code first} on, counted from there. */
  private static Csr passedFrom(int first, List<Open> some, int columns) {
    int[] offsets = new int[some.size() + 1];
    int[] rows = new int[some.stream().mapToInt(open -> open.passed().length).sum()];
    int count = 0;
    for (int query = 0; query < some.size(); query++) {
      for (int node : some.get(query).passed()) {
        if (node >= first) {
          rows[count++] = node - first;
        }
      }
      offsets[query + 1] = count;
    }
    return new Csr(columns, offsets, rows, new float[rows.length]);
  }
}
