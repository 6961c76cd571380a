package weft.cli;

import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Destination;
import weft.api.Input;
import weft.api.Model;
import weft.api.NewVectors;
import weft.api.Weft;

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
    input.requireNetwork();
    Input files = input.input();
    Model model = Model.open(modelFolder);
    try (Destination destination = Destination.forNewVectors(out, model)) {
      model.checkNewNodes(files);
      NewVectors placed;
      try (Weft weft = device.open(err())) {
        placed = weft.embed(model, files);
      }
      placed.save(destination);
      print("folder\t%s", out);
      print("nodes\t%d", placed.ids().size());
      print("links\t%d", placed.links());
    }
  }
}
