package weft.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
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
    LinkPrediction task = new LinkPrediction(trainShare);
    WeftException.requireRange("--repeats", repeats, 1, MOST_REPEATS);
    try (Machine machine = run.open(err())) {
      Network network = input.read(given, machine.workers(), err()).network();
      Method method = recipe.maker().apply(WordVectorOptions.fitted(given, network));
      double all = 0;
      double seen = 0;
      for (int repeat = 0; repeat < repeats; repeat++) {
        Scores result = task.score(method, network, null, machine.job(run.seed + repeat));
        machine.progress().clear();
        if (repeat == 0) {
          print("seed\tall edges\tall AUC\tseen edges\tseen AUC");
        }
        print(
            "%d\t%d\t%s\t%d\t%s",
            run.seed + repeat,
            result.counts().getOrDefault("test edges", 0),
            percent(result.get("AUC")),
            result.counts().getOrDefault("seen edges", 0),
            percent(result.get("seen AUC")));
        all += result.get("AUC") / repeats;
        seen += result.get("seen AUC") / repeats;
      }
      if (repeats > 1) {
        print("mean\t-\t%s\t-\t%s", percent(all), percent(seen));
      }
    }
  }
}
