package weft.cli;

import static weft.core.WeftException.require;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.core.WeftException;
import weft.io.LoadedNetwork;
import weft.io.ModelFolder;
import weft.method.ContentGraph;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Recipe;
import weft.method.Settings;
import weft.network.Features;
import weft.network.Network;

@Command(
    name = "train",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Learns a vector for every node, and writes a model folder.")
final class TrainCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--out",
      required = true,
      paramLabel = "MODEL",
      description = "A new folder, an empty one, or a model to replace.")
  Path out;

  @Mixin InputOptions input;

  @Option(
      names = "--neighbours",
      paramLabel = "N",
      description = "Without --edges, link each node to the N most like it; 0 links none.")
  int neighbours = 10;

  @Mixin MethodOptions methodOptions;
  @Mixin RunOptions run;

  @Override
  public void run() {
    Recipe recipe = methodOptions.recipe();
    Settings given = methodOptions.settings(spec);
    input.check(recipe, given);
    int nearest = neighboursToLink(recipe);
    try (ModelFolder folder = ModelFolder.claim(out);
        Machine machine = run.open(err())) {
      LoadedNetwork loaded = input.read(given, machine.workers(), err());
      Job job = machine.job(run.seed);
      Network network = loaded.network();
      Settings settings = WordVectorOptions.fitted(given, network);
      if (nearest > 0) {
        err()
            .println(
                "no --edges: linking each node to the "
                    + nearest
                    + " most like it (see --neighbours)");
        network = network.withGraph(ContentGraph.of(network.content(), nearest, job));
      }
      Embedding embedding = recipe.maker().apply(settings).fit(network, job);
      machine.progress().stage("saving");
      String device = machine.backend().description();
      var origin =
          new TrainedModel.Origin(
              recipe, settings, run.seed, device, input, nearest, loaded.sha256());
      folder.commit(TrainedModel.assemble(origin, network, embedding, machine.workers()));
      machine.progress().clear();
      summarise(network, embedding);
    }
  }

  /** The neighbours per node of a graph to build from the content, or 0 if none is built. */
  private int neighboursToLink(Recipe recipe) {
    WeftException.requireRange("--neighbours", neighbours, 0, ContentGraph.MOST_NEIGHBOURS);
    boolean given = spec.commandLine().getParseResult().hasMatchedOption("--neighbours");
    if (input.edges != null) {
      require(!given, "--neighbours builds a graph in place of --edges; give only one of them");
      return 0;
    }
    if (recipe.needs() == Recipe.Needs.CONTENT) {
      require(
          !given || neighbours == 0,
          "%s uses no edges, so it has no use for --neighbours",
          recipe.name());
      return 0;
    }
    require(
        neighbours > 0 || !recipe.needs().edges(),
        "%s needs --edges, or --neighbours above 0",
        recipe.name());
    return neighbours;
  }

  private void summarise(Network network, Embedding embedding) {
    print("model\t%s", out);
    print("nodes\t%d", network.nodes());
    print("edges\t%d", network.graph().edgeCount());
    print("words\t%d", network.corpus().words().size());
    Features features = network.content().features();
    if (features != null) {
      print("features\t%d", features.columns());
    }
    embedding
        .facts()
        .forEach(
            (name, value) -> {
              // Edges that were built from the content are no test of it.
              if (input.edges != null || !name.endsWith("AUC")) {
                print(value instanceof Double ? "%s\t%.4f" : "%s\t%d", name, value);
              }
            });
    embedding.rates().forEach((unit, rate) -> print("%s\t%.0f", unit, rate));
  }
}
