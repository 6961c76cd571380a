package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.core.WeftException;
import weft.evaluate.LinkPrediction;
import weft.method.Method;
import weft.method.Recipe;
import weft.method.Settings;
import weft.network.Network;

@Command(
    name = "links",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Trains on some of the edges, and prints the AUC on the rest.")
final class LinksCommand extends Verb {
  private static final int MOST_REPEATS = 1000;

  @Option(
      names = "--train-share",
      paramLabel = "X",
      description = "The share of linked pairs to train on.")
  double trainShare = 0.9;

  @Option(names = "--repeats", paramLabel = "N", description = "Splits to run, with rising seeds.")
  int repeats = 1;

  @Mixin InputOptions input;
  @Mixin MethodOptions methodOptions;
  @Mixin RunOptions run;

  @Override
  public void run() {
    Recipe recipe = methodOptions.recipe();
    Settings given = methodOptions.settings(spec);
    input.requireGiven(input.edges != null, "evaluate links needs --edges");
    input.check(recipe, given);
    LinkPrediction.requireShare(trainShare);
    WeftException.requireRange("--repeats", repeats, 1, MOST_REPEATS);
    try (Machine machine = run.open(err())) {
      Network network = input.read(given, machine.workers(), err()).network();
      Method method = recipe.maker().apply(WordVectorOptions.fitted(given, network));
      double all = 0;
      double seen = 0;
      for (int repeat = 0; repeat < repeats; repeat++) {
        LinkPrediction result =
            LinkPrediction.of(network, method, trainShare, machine.job(run.seed + repeat));
        machine.progress().clear();
        if (repeat == 0) {
          print("seed\tall edges\tall AUC\tseen edges\tseen AUC");
        }
        print(
            "%d\t%d\t%s\t%d\t%s",
            run.seed + repeat,
            result.testLinks(),
            percent(result.allAuc()),
            result.seenLinks(),
            percent(result.seenAuc()));
        all += result.allAuc() / repeats;
        seen += result.seenAuc() / repeats;
      }
      if (repeats > 1) {
        print("mean\t-\t%s\t-\t%s", percent(all), percent(seen));
      }
    }
  }
}
