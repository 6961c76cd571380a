package weft.compute;

import weft.core.Csr;

/**
 * The way back from a context node to the nodes that attend to it, for attention's gradient.
 *
 * @param readers row j lists the nodes that have j as a context node
 * @param entries for each entry of {@code readers}, the entry of the contexts that it mirrors
 */
public record ContextIndex(Csr readers, int[] entries) {
  public static ContextIndex of(Csr contexts) {
    Shapes.require(contexts.rows() == contexts.columns(), "contexts must be square");
    Shapes.sparse(contexts);
    for (int node = 0; node < contexts.rows(); node++) {
      Shapes.require(contexts.length(node) <= TrainingOps.MOST_CONTEXTS, "too many contexts");
    }
    return new ContextIndex(contexts.transpose(), contexts.mirroredEntries());
  }
}
