package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.evaluate.Clustering;
import weft.evaluate.Task;

@Command(
    name = "clusters",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Clusters the vectors, and prints NMI against labels and the graph's modularity.")
final class ClustersCommand extends EvaluationVerb {
  @Option(
      names = "--count",
      paramLabel = "N",
      description = "Clusters. 0: one for each class, or without labels the best by modularity.")
  int count;

  @Override
  void check() {
    Clustering _ = new Clustering(count);
  }

  @Override
  Task task(Dataset data) {
    return new Clustering(count);
  }
}
