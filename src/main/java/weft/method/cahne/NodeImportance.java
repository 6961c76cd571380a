package weft.method.cahne;

import java.util.function.IntToDoubleFunction;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Workers;

/**
 * TF-IDF for nodes. A node's sequence is itself and every node within some hops; its importance is
 * the mean of 1 / size over the sequences that hold it, times ln((n + 1) / their number). Direction
 * is ignored, so the sequences that hold a node are those of the nodes in its own.
 *
 * <p>Both factors are sums over a sequence. They are exact where a search takes at most {@link
 * #VISIT_BUDGET} visits. Beside a hub that would cost its degree squared, so there they come from
 * Cohen's sketch: the least of exponential draws with rates w is exponential with rate Σ w, and
 * minima spread along edges in linear time.
 */
final class NodeImportance {
  static final int VISIT_BUDGET = 1024;

  /** An estimate's relative error is about 1 / √(this − 2). */
  private static final int SKETCH_DRAWS = 32;

  /** The draws that spread together: a cache line for each node. */
  private static final int DRAWS_PER_PASS = 16;

  private static final int NODES_PER_TASK = 256;

  private final Csr neighbours;
  private final int hops;
  private final Workers workers;
  private final boolean[] estimated;
  private boolean anyEstimated;

  private NodeImportance(Csr neighbours, int hops, Workers workers) {
    this.neighbours = neighbours;
    this.hops = hops;
    this.workers = workers;
    int[] visits = new int[neighbours.rows()];
    for (int hop = 0; hop < hops; hop++) {
      int[] nearer = visits.clone();
      forEachNode((node, _) -> visits[node] = visitsFrom(node, nearer));
    }
    estimated = new boolean[visits.length];
    for (int node = 0; node < visits.length; node++) {
      estimated[node] = visits[node] > VISIT_BUDGET;
      anyEstimated |= estimated[node];
    }
  }

  static float[] of(Csr neighbours, int hops, Workers workers, Seed seed) {
    NodeImportance sums = new NodeImportance(neighbours, hops, workers);
    int nodes = neighbours.rows();
    float[] sizes = sums.overSequences(filled(nodes, _ -> 1), seed);
    for (int node = 0; node < nodes; node++) {
      sizes[node] = Math.clamp(sizes[node], sums.surelyReached(node), nodes);
    }
    // The same draws for both sums, so that their errors mostly cancel in the mean.
    float[] shares = sums.overSequences(filled(nodes, node -> 1 / sizes[node]), seed);
    return filled(
        nodes, node -> shares[node] / sizes[node] * StrictMath.log((nodes + 1.0) / sizes[node]));
  }

  /** A floor for an estimated size. It matters beside a hub that reaches nearly every node. */
  private int surelyReached(int node) {
    int degree = neighbours.length(node);
    for (int edge = neighbours.start(node); hops > 1 && edge < neighbours.end(node); edge++) {
      degree = Math.max(degree, neighbours.length(neighbours.indices()[edge]));
    }
    return 1 + degree;
  }

  private int visitsFrom(int node, int[] nearer) {
    int visits = 0;
    for (int edge = neighbours.start(node);
        edge < neighbours.end(node) && visits <= VISIT_BUDGET;
        edge++) {
      visits += 1 + nearer[neighbours.indices()[edge]];
    }
    return Math.min(visits, VISIT_BUDGET + 1);
  }

  /** For each node, the sum of {@code weights} over its sequence. */
  private float[] overSequences(float[] weights, Seed seed) {
    float[] sums = anyEstimated ? sketch(weights, seed) : new float[weights.length];
    int[][] visitedBy = new int[workers.threads()][weights.length];
    int[][] queues = new int[workers.threads()][VISIT_BUDGET + 2];
    forEachNode(
        (node, worker) -> {
          if (!estimated[node]) {
            sums[node] = search(node, weights, visitedBy[worker], queues[worker]);
          }
        });
    return sums;
  }

  private float search(int start, float[] weights, int[] visitedBy, int[] queue) {
    int mark = start + 1;
    visitedBy[start] = mark;
    queue[0] = start;
    int found = 1;
    for (int hop = 0, next = 0; hop < hops; hop++) {
      for (int layerEnd = found; next < layerEnd; next++) {
        for (int edge = neighbours.start(queue[next]), end = neighbours.end(queue[next]);
            edge < end;
            edge++) {
          int node = neighbours.indices()[edge];
          queue[found] = node;
          found += visitedBy[node] == mark ? 0 : 1;
          visitedBy[node] = mark;
        }
      }
    }
    double sum = 0;
    for (int i = 0; i < found; i++) {
      sum += weights[queue[i]];
    }
    return (float) sum;
  }

  /** Positive floats order as their bits do, and integer minima are much the faster. */
  private float[] sketch(float[] weights, Seed seed) {
    int[][] minima = new int[2][Math.multiplyExact(weights.length, DRAWS_PER_PASS)];
    float[] totals = new float[weights.length];
    for (int pass = 0; pass < SKETCH_DRAWS / DRAWS_PER_PASS; pass++) {
      Seed draws = seed.child(pass);
      forEachNode(
          (node, _) -> {
            for (int at = node * DRAWS_PER_PASS; at < (node + 1) * DRAWS_PER_PASS; at++) {
              double uniform = ((draws.bits(at) >>> 12) + 0.5) * 0x1p-52;
              minima[0][at] =
                  Float.floatToRawIntBits((float) (-StrictMath.log(uniform) / weights[node]));
            }
          });
      for (int hop = 0; hop < hops; hop++) {
        int[] from = minima[hop % 2];
        int[] to = minima[1 - hop % 2];
        forEachNode((node, _) -> spread(node, from, to));
      }
      for (int at = 0; at < minima[0].length; at++) {
        totals[at / DRAWS_PER_PASS] += Float.intBitsToFloat(minima[hops % 2][at]);
      }
    }
    return filled(totals.length, node -> (SKETCH_DRAWS - 1) / totals[node]);
  }

  private void spread(int node, int[] from, int[] to) {
    int own = node * DRAWS_PER_PASS;
    System.arraycopy(from, own, to, own, DRAWS_PER_PASS);
    for (int edge = neighbours.start(node); edge < neighbours.end(node); edge++) {
      int other = neighbours.indices()[edge] * DRAWS_PER_PASS;
      for (int draw = 0; draw < DRAWS_PER_PASS; draw++) {
        to[own + draw] = Math.min(to[own + draw], from[other + draw]);
      }
    }
  }

  private void forEachNode(Workers.Task task) {
    workers.forItems(neighbours.rows(), NODES_PER_TASK, task);
  }

  private static float[] filled(int count, IntToDoubleFunction values) {
    float[] array = new float[count];
    for (int i = 0; i < count; i++) {
      array[i] = (float) values.applyAsDouble(i);
    }
    return array;
  }
}
