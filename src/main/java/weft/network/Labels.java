package weft.network;

import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;

/**
 * The classes of some nodes.
 *
 * @param classes their names, sorted
 * @param ofNode row {@code i} lists node {@code i}'s classes in rising order, each with the value
 *     1; it is empty for an unlabelled node
 */
public record Labels(List<String> classes, Csr ofNode) {
  /** The nodes that have a class, in rising order. */
  public int[] labelled() {
    return IntStream.range(0, ofNode.rows()).filter(node -> ofNode.length(node) > 0).toArray();
  }

  public boolean isMultiLabel() {
    return ofNode.entries() > ofNode.filledRows();
  }

  /** Those of some nodes, in the given order. */
  public Labels select(int... nodes) {
    return new Labels(classes, ofNode.select(nodes));
  }
}
