package weft.cli;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.evaluate.LinkPrediction;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.method.Recipe;
import weft.method.catalog.Methods;
import weft.network.Generator;
import weft.network.Network;

@Command(
    name = "demo",
    description = "Trains on a small built-in network, and shows what it learned.")
final class DemoCommand extends Verb {
  private static final double TRAIN_SHARE = 0.9;
  private static final int SHOWN_NODES = 3;
  private static final int SHOWN_NEIGHBOURS = 3;
  private static final int SHOWN_CHARACTERS = 64;

  @Mixin RunOptions run;

  @Override
  public void run() {
    try (Machine machine = run.openBackend(err())) {
      Generator generated = new Generator(Generator.Settings.demo(run.seed));
      Network network = NetworkReader.read(generated, TextRules.defaults(), machine.workers());
      Recipe recipe = Methods.ALL.getFirst();
      LinkPrediction.Outcome result =
          new LinkPrediction(TRAIN_SHARE)
              .run(recipe.method(Map.of()), network, machine.job(run.seed));
      machine.progress().idle();
      print(
          "%s on %,d generated documents with %,d links",
          recipe.name(), network.nodes(), network.graph().edgeCount());
      print(
          "Link AUC on %d hidden links: %s",
          result.scores().counts().getOrDefault("test edges", 0),
          percent(result.scores().get("AUC")));
      Matrix vectors = machine.backend().upload(result.vectors());
      for (int node = 0; node < SHOWN_NODES; node++) {
        print("%nNearest to %s", describe(generated, node));
        showNeighbours(machine.backend(), vectors, generated, node);
      }
    }
  }

  private void showNeighbours(Backend ops, Matrix vectors, Generator generated, int node) {
    int[] all = IntStream.range(0, vectors.rows()).toArray();
    float[] scores = ops.pairDots(vectors, Arrays.stream(all).map(_ -> node).toArray(), all);
    Arrays.stream(all)
        .filter(other -> other != node)
        .boxed()
        .sorted(Comparator.comparingDouble(other -> -scores[other]))
        .limit(SHOWN_NEIGHBOURS)
        .forEach(other -> print("%10.2f %s", scores[other], describe(generated, other)));
  }

  private static String describe(Generator generated, int node) {
    String text = generated.text(node);
    String opening = text.substring(0, text.lastIndexOf(' ', SHOWN_CHARACTERS));
    String topic = generated.communityName(generated.community(node));
    return "%-7s (%s) %s ...".formatted(generated.id(node), topic, opening);
  }
}
