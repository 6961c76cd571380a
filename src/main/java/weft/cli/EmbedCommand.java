package weft.cli;

import java.nio.file.Path;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.io.ModelFolder;
import weft.io.NetworkFiles;
import weft.io.NewcomerReader;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.words.WordMethod;
import weft.network.Newcomers;

@Command(name = "embed", description = "Gives new nodes vectors among a model's, which stay put.")
final class EmbedCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "MODEL", description = "A folder that train wrote.")
  Path modelFolder;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(
      names = "--out",
      required = true,
      paramLabel = "FOLDER",
      description = "A new folder, an empty one, or an earlier result to replace.")
  Path out;

  @Mixin FileOptions input;
  @Mixin DeviceOptions device;

  @Override
  public void run() {
    input.check();
    TrainedModel model = new TrainedModel(modelFolder);
    try (ModelFolder folder = ModelFolder.claimForNewcomers(out, modelFolder)) {
      NetworkFiles files = model.files(input);
      Method.Inductive method = model.inductiveMethod();
      try (Machine machine = device.open(err())) {
        TrainedModel.Contents contents = model.load();
        NewcomerReader.Loaded loaded =
            NewcomerReader.read(files, contents.known(), machine.workers());
        model.requireSameFeatureNames(input, loaded.sha256());
        loaded.notes().forEach(err()::println);
        Newcomers newcomers = loaded.newcomers();
        Embedding placed =
            place(method, contents.embedding(), newcomers, machine.job(model.seed()));
        String where = machine.backend().description();
        folder.commit(model.assembleNew(newcomers.ids(), placed, where, loaded.sha256()));
        machine.progress().clear();
        print("folder\t%s", out);
        print("nodes\t%d", newcomers.ids().size());
        print("links\t%d", newcomers.links().entries());
      }
    }
  }

  private static Embedding place(
      Method.Inductive method, Embedding model, Newcomers newcomers, Job job) {
    return method instanceof WordMethod withParts
        ? withParts.place(model, newcomers, job)
        : new Embedding(method.embed(model, newcomers, job), Map.of(), Map.of());
  }
}
