package weft.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Dataset;
import weft.api.Destination;
import weft.api.Input;
import weft.api.Model;
import weft.api.Training;
import weft.api.Weft;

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

  @Mixin MethodOptions method;
  @Mixin RunOptions run;

  @Override
  public void run() {
    Training training = method.training(run.seed);
    Input files = input.inputFor(training);
    try (Destination destination = Destination.forModel(out);
        Weft weft = run.open(err())) {
      Dataset data = weft.load(files);
      Model model = weft.train(data, training);
      model.save(destination);
      summarise(data, model);
    }
  }

  private void summarise(Dataset data, Model model) {
    print("model\t%s", out);
    print("nodes\t%d", data.ids().size());
    print("edges\t%d", data.edges());
    print("words\t%d", data.words());
    if (data.features() > 0) {
      print("features\t%d", data.features());
    }
    model
        .facts()
        .forEach(
            (name, value) -> {
              // Edges that were built from the content are no test of it.
              if (data.has(Input.Role.EDGES) || !name.endsWith("AUC")) {
                print(value instanceof Double ? "%s\t%.4f" : "%s\t%d", name, value);
              }
            });
    model.rates().forEach((unit, rate) -> print("%s\t%.0f", unit, rate));
  }
}
