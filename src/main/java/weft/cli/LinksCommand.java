package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.evaluate.LinkPrediction;
import weft.evaluate.Task;

@Command(
    name = "links",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Trains on some of the edges, and prints the AUC on the rest.")
final class LinksCommand extends EvaluationVerb {

  @Option(
      names = "--train-share",
      paramLabel = "X",
      description = "The share of linked pairs to train on.")
  double trainShare = 0.9;

  @Override
  void check() {
    input.requireGiven(input.edges != null, "evaluate links needs --edges");
    Task _ = new LinkPrediction(trainShare);
  }

  @Override
  Task task(Dataset data) {
    return new LinkPrediction(trainShare);
  }
}
