package weft.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Input.Role;
import weft.api.LinkTests;
import weft.api.Weft;
import weft.network.HiddenLinks;

@Command(name = "split", description = "Splits edges into train.tsv and test.tsv, for any tool.")
final class SplitCommand extends Verb {
  @Option(
      names = "--train-share",
      paramLabel = "X",
      description = "The share of linked pairs to train on.")
  double trainShare = LinksCommand.USUAL_SHARE;

  @Option(names = "--seed", paramLabel = "N", description = "The same seed gives the same split.")
  long seed = 1;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FOLDER",
      description = "A new folder, or an empty one.")
  Path out;

  @Option(names = "--directed", description = "Edges go from source to target only.")
  boolean directed;

  @Mixin FileOptions input;

  @Override
  public void run() {
    input.requireGiven(input.has(Role.EDGES), "split needs --edges");
    HiddenLinks.requireShare(trainShare);
    int threads = Runtime.getRuntime().availableProcessors();
    try (Weft weft = Weft.open("cpu", threads, new ProgressLine(err()))) {
      LinkTests.Split split =
          weft.linkTests()
              .split(weft.load(input.input().directed(directed)), trainShare, seed, out);
      print("folder\t%s", out);
      print("training edges\t%d", split.trainLinks());
      print("test edges\t%d", split.testLinks());
      print("strangers\t%d", split.strangers());
    }
  }
}
