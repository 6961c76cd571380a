package weft.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.api.Input.Role;
import weft.evaluate.Classification;
import weft.evaluate.InductiveClassification;
import weft.evaluate.Task;
import weft.io.NodeLists;

@Command(
    name = "labels",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Learns from some nodes' labels, and prints the F1 on the rest.")
final class LabelsCommand extends EvaluationVerb {
  @Option(
      names = "--train-share",
      paramLabel = "X",
      description = "The share of the labelled nodes to learn from.")
  double trainShare = Classification.USUAL_SHARE;

  @Option(
      names = "--train-ids",
      paramLabel = "FILE",
      description = "The nodes to learn from, one id a line, in place of a random share.")
  @Nullable Path trainIds;

  @Option(
      names = "--inductive",
      description = "Hide the test nodes from the method, and embed them from their content.")
  boolean inductive;

  @Override
  void check() {
    input.requireGiven(input.has(Role.LABELS), "evaluate labels needs --labels");
    input.requireGiven(
        trainIds == null || !spec.commandLine().getParseResult().hasMatchedOption("--train-share"),
        "give --train-ids or --train-share, not both");
    Classification _ = new Classification(trainShare);
  }

  @Override
  Task task(Dataset data) {
    Classification task =
        trainIds == null
            ? new Classification(trainShare)
            : new Classification(listed(trainIds, data));
    return inductive ? new InductiveClassification(task) : task;
  }

  private List<String> listed(Path file, Dataset data) {
    return IntStream.of(NodeLists.nodes(file, input.encoding, data.ids()))
        .mapToObj(data.ids()::get)
        .toList();
  }
}
