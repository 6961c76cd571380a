package weft.query;

import java.util.List;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.method.cahne.Cahne;
import weft.method.cahne.SavedContexts;
import weft.query.Explanation.Context;

/** A CAHNE node's importance, and its context nodes. */
final class ContextQuery {
  private ContextQuery() {}

  static Explanation.Node of(Subject subject, Cahne method, int node) {
    Table importance = subject.model().part("importance");
    float own = importance.get(node, 0);
    int nodes = importance.rows();
    int above =
        (int) IntStream.range(0, nodes).filter(other -> importance.get(other, 0) > own).count();
    boolean hasContexts = method.variant() != Cahne.Variant.STRUCTURE;
    return new Explanation.Node(
        subject.ids().get(node),
        own,
        above + 1,
        nodes,
        hasContexts ? contexts(subject, importance, node) : null);
  }

  private static List<Context> contexts(Subject subject, Table importance, int node) {
    int[] offsets = subject.indices(SavedContexts.OFFSETS);
    int[] others = subject.indices(SavedContexts.NODES);
    Table weights = subject.model().part(SavedContexts.WEIGHTS);
    return IntStream.range(offsets[node], offsets[node + 1])
        .mapToObj(
            at ->
                new Context(
                    subject.ids().get(others[at]),
                    importance.get(others[at], 0),
                    weights.get(at, 0),
                    weights.columns() > 1 ? weights.get(at, 1) : null))
        .toList();
  }
}
