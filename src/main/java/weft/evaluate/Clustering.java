package weft.evaluate;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.core.WeftException;
import weft.method.Job;
import weft.network.Labels;
import weft.network.Network;

/**
 * Clusters the vectors at unit length by k-means. Its scores are {@code NMI} against the labels,
 * and the {@code modularity} of the graph, where there are any.
 *
 * @param count the clusters; 0 for as many as there are classes, or without labels for the count
 *     with the best modularity
 */
public record Clustering(int count) implements Task.OnVectors {
  public Clustering {
    Partition.requireCount(count);
  }

  public Clustering() {
    this(0);
  }

  @Override
  public void check(Network network, @Nullable Labels labels) {
    WeftException.require(
        labels != null || network.graph().edgeCount() > 0,
        "clusters are scored against --labels or --edges; give either");
    WeftException.require(
        clusters(labels) <= Partition.MOST_CLUSTERS,
        "%,d classes are past the limit of %,d clusters; give a lower --count",
        clusters(labels),
        Partition.MOST_CLUSTERS);
  }

  @Override
  public Scores score(Table vectors, Network network, @Nullable Labels labels, Job job) {
    check(network, labels);
    Csr neighbours = network.graph().neighbours();
    Partition found = Partition.of(vectors, clusters(labels), neighbours, job);
    Map<String, Double> values = new LinkedHashMap<>();
    if (labels != null) {
      values.put("NMI", found.nmi(labels));
    }
    if (neighbours.entries() > 0) {
      values.put("modularity", found.modularity(neighbours));
    }
    return new Scores(values, Map.of("clusters", found.count()), List.of());
  }

  private int clusters(@Nullable Labels labels) {
    return count > 0 || labels == null ? count : labels.classes().size();
  }
}
