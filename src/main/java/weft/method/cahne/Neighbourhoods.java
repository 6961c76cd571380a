package weft.method.cahne;

import java.util.IdentityHashMap;
import weft.core.Csr;
import weft.method.Job;
import weft.network.Graph;

/** What CAHNE derives from a graph. Both halves need the importance, so it is worked out once. */
final class Neighbourhoods {
  private final Cahne.Context rule;
  private final Job job;
  private final IdentityHashMap<Graph, float[]> importance = new IdentityHashMap<>();

  Neighbourhoods(Cahne.Context rule, Job job) {
    this.rule = rule;
    this.job = job;
  }

  float[] importance(Graph graph) {
    return importance.computeIfAbsent(
        graph,
        _ ->
            NodeImportance.of(
                graph.neighbours(), rule.hops(), job.workers(), job.seed().child("sketch")));
  }

  Csr contexts(Graph graph) {
    return ContextSequences.of(graph.neighbours(), importance(graph), rule, job.workers());
  }
}
