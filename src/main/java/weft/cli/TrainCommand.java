package weft.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.IExitCodeGenerator;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import weft.api.Dataset;
import weft.api.Destination;
import weft.api.Input;
import weft.api.Model;
import weft.api.Training;
import weft.api.Vectors;
import weft.api.Weft;

@Command(
    name = "train",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Learns a vector for every node, and writes a model folder.")
final class TrainCommand extends Verb implements IExitCodeGenerator {
  private static final String OFF = "off";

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

  @Option(
      names = "--warm-start",
      paramLabel = "OLD_MODEL",
      description =
          "Go on from an earlier model, and align the vectors to its space. It may be --out.")
  @Nullable Path warmStart;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "SECONDS",
      description =
          "Save progress to MODEL.checkpoint this often, or never with 'off'. Unless given, every 2 minutes, or less often if that would cost over 2%% of the time.")
  @Nullable String checkpointEvery;

  @Option(names = "--restart", description = "Discard any checkpoint instead of resuming from it.")
  boolean restart;

  private int status;

  @Override
  public void run() {
    Training training = method.training(run.seed);
    if (warmStart != null) {
      training = training.withWarmStart(Vectors.read(warmStart));
    }
    Input files = input.inputFor(training);
    Duration interval = interval();
    try (Destination destination = Destination.forModel(out);
        Weft weft = run.open(err())) {
      Dataset data = weft.load(files);
      if (restart) {
        destination.discardCheckpoint();
      }
      if (OFF.equals(checkpointEvery)) {
        Model model = weft.train(data, training);
        model.save(destination);
        summarise(data, model);
      } else {
        trainUntilSignalled(
            weft,
            data,
            training,
            interval == null ? destination : destination.checkpointEvery(interval));
      }
    }
  }

  @Override
  public int getExitCode() {
    return status;
  }

  private void trainUntilSignalled(Weft weft, Dataset data, Training training, Destination to) {
    Runnable stop =
        () -> {
          err().println("\nweft: stopping after this step; a second signal ends the run at once");
          weft.cancel();
        };
    try (Signals signals = new Signals(stop)) {
      try {
        summarise(data, weft.train(data, training, to));
      } catch (CancellationException _) {
        status = signals.status();
        err()
            .println(
                Files.exists(to.checkpoint())
                    ? "weft: stopped; give the same command%s to go on from %s"
                        .formatted(restart ? " without --restart" : " again", to.checkpoint())
                    : "weft: stopped, with no checkpoint to go on from");
      }
    }
  }

  private @Nullable Duration interval() {
    if (checkpointEvery == null || checkpointEvery.equals(OFF)) {
      return null;
    }
    if (!checkpointEvery.matches("\\d{1,9}(\\.\\d+)?")) {
      throw new ParameterException(
          spec.commandLine(), "--checkpoint-every takes a number of seconds, or " + OFF);
    }
    return Duration.ofNanos((long) (1e9 * Double.parseDouble(checkpointEvery)));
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
