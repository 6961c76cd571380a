package weft.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Export;
import weft.api.Input;
import weft.api.Input.Role;
import weft.api.Vectors;
import weft.api.Weft;
import weft.io.VectorFormat;

@Command(name = "export", description = "Writes vectors in a form that other programs read.")
final class ExportCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "VECTORS", description = "A model or a file of vectors.")
  Path vectors;

  @SuppressWarnings("NullAway.Init") // Required.
  @Option(names = "--out", required = true, paramLabel = "FILE", description = "The file to write.")
  Path out;

  @Option(
      names = "--format",
      paramLabel = "NAME",
      description =
          "word2vec (*.txt, *.vec), word2vec-binary (*.bin), npy, parquet or projector. By default"
              + " the file's extension decides.")
  @Nullable String format;

  @Option(
      names = "--sample",
      paramLabel = "N",
      description = "Write at most N nodes, drawn at random: 100,000 for the projector, else all.")
  @Nullable Integer sample;

  @Option(names = "--seed", paramLabel = "N", description = "Draws the sample.")
  long seed = 1;

  @Option(names = "--threads", paramLabel = "N", description = "CPU threads.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Mixin InputOptions input;

  @Override
  public void run() {
    VectorFormat chosen = format == null ? VectorFormat.of(out) : VectorFormat.named(format);
    Export export = new Export(out, chosen).seed(seed).sparing(inputs(spec));
    if (sample != null) {
      export.sample(sample);
    }
    Input files = input.input();
    boolean labelled = files.has(Role.LABELS);
    input.requireGiven(
        labelled
            ? chosen == VectorFormat.PROJECTOR
            : !files.has(Role.EDGES) && !files.has(Role.DOCS) && !files.has(Role.FEATURES),
        "export reads other files only for the labels of --format projector");
    try (Weft weft = Weft.open("cpu", threads, new ProgressLine(err()))) {
      Vectors ready = Vectors.read(vectors, input.encoding);
      if (labelled) {
        export.labels(weft.load(files, ready));
      }
      weft.export(ready, export).forEach(file -> print("wrote %s", file));
    }
  }
}
