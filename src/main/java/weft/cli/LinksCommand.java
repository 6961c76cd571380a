package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.evaluate.Task;
import weft.core.WeftException;
import weft.evaluate.LinkPrediction;
import weft.evaluate.Scores;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Settings;
import weft.network.Network;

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
