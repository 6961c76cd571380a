package weft.cli;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.core.Table;
import weft.io.LoadedNetwork;
import weft.io.ModelFolder;
import weft.io.SavedModel;
import weft.method.Embedding;
import weft.method.Recipe;
import weft.method.Settings;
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
  @Mixin MethodOptions methodOptions;
  @Mixin RunOptions run;

  @Override
  public void run() {
    Recipe recipe = methodOptions.recipe();
    Settings settings = methodOptions.settings(spec);
    input.check(recipe);
    try (ModelFolder folder = ModelFolder.claim(out);
        Machine machine = run.open(err())) {
      LoadedNetwork loaded = input.read(machine.workers(), err());
      Embedding embedding =
          recipe.maker().apply(settings).fit(loaded.network(), machine.job(run.seed));
      machine.progress().stage("saving");
      folder.commit(model(recipe, settings, loaded, embedding, machine.backend().description()));
      machine.progress().clear();
      summarise(loaded.network(), embedding);
    }
  }

  /** It holds no timings, so that a repeated run gives the same bytes. */
  private SavedModel model(
      Recipe recipe, Settings settings, LoadedNetwork loaded, Embedding embedding, String device) {
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("weft", Main.Version.number());
    description.put("method", recipe.name());
    description.put("settings", settings.values());
    description.put("seed", run.seed);
    description.put("device", device);
    description.put("input", input.settings());
    description.put("sha256", loaded.sha256());
    description.put("facts", embedding.facts());
    Map<String, Table> tables = new TreeMap<>(embedding.parts());
    tables.put("vectors", embedding.vectors());
    Map<String, List<String>> lists = new TreeMap<>();
    lists.put("ids", loaded.network().ids());
    if (loaded.network().corpus().hasText()) {
      lists.put("vocabulary", loaded.network().corpus().words());
    }
    return new SavedModel(description, tables, lists);
  }

  private void summarise(Network network, Embedding embedding) {
    print("model\t%s", out);
    print("nodes\t%d", network.nodes());
    print("edges\t%d", network.graph().edgeCount());
    print("words\t%d", network.corpus().words().size());
    embedding
        .facts()
        .forEach(
            (name, value) -> print(value instanceof Double ? "%s\t%.4f" : "%s\t%d", name, value));
    if (embedding.secondsPerPass() > 0) {
      print("edges/s\t%.0f", network.graph().edges().entries() / embedding.secondsPerPass());
    }
  }
}
