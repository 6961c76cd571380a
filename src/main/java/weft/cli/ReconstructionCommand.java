package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.api.Input.Role;
import weft.evaluate.Reconstruction;
import weft.evaluate.Task;
import weft.method.search.Similarity;

@Command(
    name = "reconstruction",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Ranks all pairs of nodes, and prints the share of edges among the best.")
final class ReconstructionCommand extends EvaluationVerb {
  @Option(names = "--by", paramLabel = "NAME", description = "dot or cosine.")
  Similarity by = Similarity.DOT;

  @Option(
      names = "--most-nodes",
      paramLabel = "N",
      description = "A larger network is scored on this many random nodes.")
  int mostNodes = Reconstruction.USUAL_MOST_NODES;

  @Override
  void check() {
    input.requireGiven(input.has(Role.EDGES), "evaluate reconstruction needs --edges");
  }

  @Override
  Task task(Dataset data) {
    return new Reconstruction(by, mostNodes);
  }
}
