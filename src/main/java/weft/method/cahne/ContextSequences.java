package weft.method.cahne;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Workers;

/**
 * Each node's context nodes: the nearest layer first, and within a layer by falling importance.
 * Position t, from 0, weighs (1 − decay) decay^t.
 *
 * <p>A further layer matters only if all nearer ones fit in the sequence. So a node's best {@code
 * length + 1} neighbours are all that anyone can need of it, and a hub costs no more than its
 * edges.
 */
final class ContextSequences {
  private ContextSequences() {}

  static Csr of(Csr neighbours, float[] importance, Cahne.Context rule, Workers workers) {
    int nodes = neighbours.rows();
    Csr best =
        CsrBuilder.build(
            nodes,
            nodes,
            workers,
            () -> {
              Ranking ranking = new Ranking(importance, rule.length() + 1);
              return (node, entries) -> {
                ranking.clear(rule.length() + 1);
                for (int edge = neighbours.start(node); edge < neighbours.end(node); edge++) {
                  ranking.offer(neighbours.indices()[edge]);
                }
                ranking.addTo(entries);
              };
            });
    float[] weights = new float[rule.length()];
    for (int t = 0; t < weights.length; t++) {
      weights[t] = (float) ((1 - rule.decay()) * StrictMath.pow(rule.decay(), t));
    }
    return CsrBuilder.build(
        nodes,
        nodes,
        workers,
        () -> {
          Ranking ranking = new Ranking(importance, rule.length());
          return (node, entries) -> {
            search(node, best, rule, ranking, entries);
            for (int t = 0; t < entries.size(); t++) {
              entries.setValue(t, weights[t]);
            }
          };
        });
  }

  private static void search(
      int node, Csr best, Cahne.Context rule, Ranking ranking, CsrBuilder.Row found) {
    // Place -1 stands for the node itself.
    for (int hop = 0, next = -1; hop < rule.hops() && found.size() < rule.length(); hop++) {
      ranking.clear(rule.length() - found.size());
      for (; next < found.size(); next++) {
        int from = next < 0 ? node : found.column(next);
        for (int edge = best.start(from); edge < best.end(from); edge++) {
          int candidate = best.indices()[edge];
          if (candidate != node && !found.has(candidate) && !ranking.offer(candidate)) {
            break;
          }
        }
      }
      ranking.addTo(found);
    }
  }

  /** The most important nodes offered, each once; among equals, the lowest numbers. */
  private static final class Ranking {
    private final float[] importance;
    private final long[] keys;
    private int room;
    private int size;

    Ranking(float[] importance, int mostRoom) {
      this.importance = importance;
      keys = new long[mostRoom + 1];
    }

    void clear(int newRoom) {
      room = newRoom;
      size = 0;
    }

    /** False if the node ranks too low to enter. */
    boolean offer(int node) {
      long key = (long) -Float.floatToRawIntBits(importance[node]) << 32 | node;
      if (size == room && key > keys[size - 1]) {
        return false;
      }
      int place = ~Arrays.binarySearch(keys, 0, size, key);
      if (place >= 0) {
        System.arraycopy(keys, place, keys, place + 1, size - place);
        keys[place] = key;
        size = Math.min(room, size + 1);
      }
      return true;
    }

    void addTo(CsrBuilder.Row entries) {
      for (int i = 0; i < size; i++) {
        entries.add((int) keys[i], 0);
      }
    }
  }
}
