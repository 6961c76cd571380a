package weft.method;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.network.Graph;

/**
 * An earlier model of the same method and settings, for a fit that can start from its values.
 *
 * @param nodes each node's row in that model, or -1
 * @param words likewise for the vocabulary
 */
public record WarmStart(@Nullable Embedding model, int[] nodes, int[] words) {
  public static final WarmStart NONE = new WarmStart(null, new int[0], new int[0]);

  /** Of a cold start's training, what keeps up with a network that has hardly grown. */
  private static final double LEAST_WORK = 0.25;

  /** And the share of it for each share of new nodes. */
  private static final double WORK_PER_NEW = 2;

  /** How many of a cold start's samples to train on. */
  public long shorten(long samples) {
    return model == null
        ? samples
        : (long) Math.ceil(samples * Math.clamp(WORK_PER_NEW * newShare(), LEAST_WORK, 1));
  }

  /** Whether so little is new that a few steps take it in. */
  public boolean isClose() {
    return model != null && WORK_PER_NEW * newShare() <= LEAST_WORK;
  }

  private double newShare() {
    return Math.max(newShare(nodes), newShare(words));
  }

  private static double newShare(int[] rows) {
    return Arrays.stream(rows).filter(row -> row < 0).count() / (double) Math.max(1, rows.length);
  }

  /**
   * Adds some columns of each node's old vector, at a given length, to the rows of some tables. A
   * new node takes the direction of its known neighbours.
   */
  public void addNodes(
      LinearAlgebra ops, Graph graph, int firstColumn, float length, Matrix... tables) {
    if (model == null) {
      return;
    }
    Table old = model.vectors();
    Csr ofNew = graph.neighbours().filter((node, _) -> nodes[node] < 0);
    try (Scope _ = ops.scope()) {
      Matrix known =
          ops.upload(
              Table.of(
                  nodes.length,
                  tables[0].columns(),
                  (node, c) -> nodes[node] < 0 ? 0 : old.get(nodes[node], firstColumn + c)));
      Matrix start = ops.zerosLike(known);
      ops.multiply(ops.sparse(ofNew.withUnitSums()), known, 1, known, start);
      add(ops, start, length, tables);
    }
  }

  /** The same for the rows of a part that has one for each word. A new word gets nothing. */
  public void addWords(LinearAlgebra ops, String part, float length, Matrix... tables) {
    if (model != null) {
      try (Scope _ = ops.scope()) {
        add(ops, ops.upload(model.part(part).select(words)), length, tables);
      }
    }
  }

  /** Takes the old encoder's weights. A new word starts at zero. */
  public void write(LinearAlgebra ops, TextCnn.Weights weights) {
    Embedding old = Objects.requireNonNull(model);
    ops.upload(old.part("words").select(words), weights.words());
    ops.upload(old.part("kernel"), weights.kernel());
    ops.upload(old.part("bias"), weights.bias());
  }

  private static void add(LinearAlgebra ops, Matrix start, float length, Matrix[] tables) {
    ops.normalizeRows(start, length);
    Arrays.stream(tables).distinct().forEach(table -> Operators.add(ops, 1, start, 1, table));
  }
}
