package weft.method;

import java.util.function.Supplier;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.network.Content;
import weft.network.Newcomers;

/**
 * Puts together newcomers' vectors, part by part, from their content and their known neighbours.
 */
public final class Placement {
  private static final float NEIGHBOURS_SHARE = 0.6f;

  private final LinearAlgebra ops;
  private final Embedding model;
  private final Csr links;
  private final Content content;
  private final Table vectors;

  public Placement(LinearAlgebra ops, Embedding model, Newcomers newcomers) {
    this.ops = ops;
    this.model = model;
    links = newcomers.links();
    content = newcomers.content();
    vectors = Table.zeros(links.rows(), model.vectors().columns());
  }

  /** What their content suggests for a part, or zeros if the newcomers came with links alone. */
  public Matrix fromContent(int columns, Supplier<Matrix> suggestion) {
    return content.isEmpty() ? ops.zeros(links.rows(), columns) : suggestion.get();
  }

  /** The newcomers' plain {@link ContentRows} times a table. */
  public Matrix encoded(Table encoder, Job job) {
    return fromContent(
        encoder.columns(),
        () -> ContentRows.of(content, model, job).plain().times(ops, ops.upload(encoder)));
  }

  public Table vectors() {
    return vectors;
  }

  /**
   * Fills one part at a given length. Overwrites {@code own}, what the content alone suggests for
   * it: zeros where there is none.
   */
  public void fill(int firstColumn, Matrix own, float length) {
    blend(firstColumn, own, length);
    ops.download(own, vectors, firstColumn);
  }

  /** As {@link #fill}, but leaves the part in {@code own}. */
  public void blend(int firstColumn, Matrix own, float length) {
    try (Scope _ = ops.scope()) {
      Matrix around = ops.upload(neighbourSums(firstColumn, own.columns()));
      ops.normalizeRows(around, NEIGHBOURS_SHARE);
      ops.normalizeRows(own, 1 - NEIGHBOURS_SHARE);
      Operators.add(ops, 1, around, 1, own);
      ops.normalizeRows(own, length);
    }
  }

  /** On the host, since a few rows of a large model are needed. */
  private Table neighbourSums(int firstColumn, int columns) {
    return Table.of(
        links.rows(),
        columns,
        (node, column) -> {
          double sum = 0;
          for (int link = links.start(node); link < links.end(node); link++) {
            sum +=
                links.values()[link]
                    * model.vectors().get(links.indices()[link], firstColumn + column);
          }
          return sum;
        });
  }
}
