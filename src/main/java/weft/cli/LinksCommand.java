package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.api.Input.Role;
import weft.api.Vectors;
import weft.api.Weft;
import weft.evaluate.InductiveLinks;
import weft.evaluate.LinkPrediction;
import weft.evaluate.Task;
import weft.method.search.Similarity;
import weft.network.HiddenLinks;

@Command(
    name = "links",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Scores how well edges that training never saw are told from other pairs.")
final class LinksCommand extends EvaluationVerb {
  static final double USUAL_SHARE = 0.9;

  @Option(
      names = "--train-share",
      paramLabel = "X",
      description = "The share of linked pairs, or with --inductive of nodes, to train on.")
  double trainShare = USUAL_SHARE;

  @Option(
      names = "--inductive",
      description = "Hold out nodes, embed them from content alone, and test the links among them.")
  boolean inductive;

  @Option(
      names = "--test",
      paramLabel = "FILE",
      description = "For VECTORS trained on --edges: rows of two ids and 1 or 0, or edges alone.")
  @Nullable Path test;

  @Option(names = "--by", paramLabel = "NAME", description = "dot or cosine.")
  Similarity by = Similarity.DOT;

  @Override
  void check() {
    input.requireGiven(input.has(Role.EDGES), "evaluate links needs --edges");
    HiddenLinks.requireShare(trainShare);
    if (vectors == null) {
      input.requireGiven(
          test == null, "--test scores ready vectors; train on --edges and name the model");
      return;
    }
    input.requireGiven(
        test != null,
        "ready vectors have seen their edges: leave out VECTORS to train on a split, or run weft split, train on its train.tsv and give its test.tsv as --test");
    input.requireGiven(
        !inductive && !spec.commandLine().getParseResult().hasMatchedOption("--train-share"),
        "--inductive and --train-share have no use beside --test");
  }

  @Override
  Task task(Dataset data) {
    return inductive ? new InductiveLinks(trainShare, by) : new LinkPrediction(trainShare, by);
  }

  @Override
  Task task(Dataset data, Vectors ready, Weft weft) {
    return test == null ? task(data) : weft.linkTests().read(test, input.encoding, ready, data, by);
  }
}
