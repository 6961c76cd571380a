package weft.api;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.method.Rotation;

/**
 * Some nodes' vectors as they were when a chain of warm starts first saw them. Each rotation fits
 * these as well as the last model; otherwise its small errors would add up along the chain.
 *
 * @param places for each node of the network, its row of {@code vectors}, or -1
 */
record Anchors(Table vectors, int[] places) {
  private static final String VECTORS = "anchors";
  private static final String NODES = "anchor-nodes";
  private static final int MOST = 1 << 13;

  /**
   * Those of an earlier model whose nodes remain; none if it started cold.
   *
   * @param nodes each node's row in {@code old}, or -1
   */
  static Anchors inherited(Vectors old, int[] nodes) {
    Table vectors = Table.zeros(0, old.dim());
    int[] ofOld = new int[old.ids().size()];
    Arrays.fill(ofOld, -1);
    if (old instanceof Model model && model.embedding().parts().containsKey(VECTORS)) {
      vectors = model.embedding().part(VECTORS);
      int[] anchored = model.embedding().index(NODES);
      IntStream.range(0, anchored.length).forEach(place -> ofOld[anchored[place]] = place);
    }
    return new Anchors(
        vectors, Arrays.stream(nodes).map(row -> row < 0 ? -1 : ofOld[row]).toArray());
  }

  /** A full set counts as much as all the shared nodes do. */
  Rotation.Target target(long shared) {
    return new Rotation.Target(vectors, places, Math.max(1, (double) shared / MOST));
  }

  /** Saves them, and fills any room that is left with shared nodes at even distances. */
  void saveTo(Map<String, Table> parts, Map<String, int[]> indices, Table old, int[] nodes) {
    int[] kept = IntStream.range(0, nodes.length).filter(node -> places[node] >= 0).toArray();
    int[] free =
        IntStream.range(0, nodes.length)
            .filter(node -> places[node] < 0 && nodes[node] >= 0)
            .toArray();
    int room = Math.clamp(MOST - kept.length, 0, free.length);
    IntStream added =
        IntStream.range(0, room).map(i -> free[(int) ((long) i * free.length / room)]);
    int[] all = IntStream.concat(Arrays.stream(kept), added).toArray();
    indices.put(NODES, all);
    parts.put(
        VECTORS,
        Table.of(
            all.length,
            old.columns(),
            (i, c) ->
                i < kept.length ? vectors.get(places[all[i]], c) : old.get(nodes[all[i]], c)));
  }
}
