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
import weft.method.Method;
import weft.method.Trainer.Outcome;
import weft.network.Network;

@Command(name = "train", description = "Learns a vector for every node, and writes a model folder.")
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
    Method method = methodOptions.method();
    input.check(method);
    try (ModelFolder folder = ModelFolder.claim(out);
        Machine machine = run.open(err())) {
      LoadedNetwork loaded = input.read(machine.workers(), err());
      Embedding embedding = method.fit(loaded.network(), machine.job(run.seed));
      machine.progress().stage("saving");
      folder.commit(model(method, loaded, embedding, machine.backend().description()));
      machine.progress().clear();
      summarise(loaded.network(), embedding);
    }
  }

  /** It holds no timings, so that a repeated run gives the same bytes. */
  private SavedModel model(
      Method method, LoadedNetwork loaded, Embedding embedding, String device) {
    Map<String, Object> steps = new LinkedHashMap<>();
    embedding.training().forEach((part, outcome) -> steps.put(part, outcome.steps()));
    Map<String, Object> description = new LinkedHashMap<>();
    description.put("weft", Main.Version.number());
    description.put("method", method.name());
    description.put("settings", method.settings());
    description.put("seed", run.seed);
    description.put("device", device);
    description.put("input", input.settings());
    description.put("sha256", loaded.sha256());
    description.put("stepsTaken", steps);
    Map<String, Table> tables = new TreeMap<>(embedding.parts());
    tables.put("vectors", embedding.vectors());
    Map<String, List<String>> lists = new TreeMap<>();
    lists.put("ids", loaded.network().ids());
    if (method.needsText()) {
      lists.put("vocabulary", loaded.network().corpus().words());
    }
    return new SavedModel(description, tables, lists);
  }

  private void summarise(Network network, Embedding embedding) {
    print("model\t%s", out);
    print("nodes\t%d", network.nodes());
    print("edges\t%d", network.graph().edgeCount());
    print("words\t%d", network.corpus().words().size());
    double secondsPerStep = 0;
    for (Map.Entry<String, Outcome> part : embedding.training().entrySet()) {
      Outcome outcome = part.getValue();
      print("%s steps\t%d", part.getKey(), outcome.steps());
      print("%s loss\t%.4f", part.getKey(), outcome.loss());
      print("%s held-out AUC\t%s", part.getKey(), percent(outcome.heldOutAuc()));
      secondsPerStep += outcome.secondsPerStep();
    }
    print("edges/s\t%.0f", network.graph().edges().entries() / secondsPerStep);
  }
}
