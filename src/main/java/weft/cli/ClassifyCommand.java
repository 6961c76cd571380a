package weft.cli;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Dataset;
import weft.api.Input;
import weft.api.Input.Role;
import weft.api.Vectors;
import weft.api.Weft;
import weft.query.Guesses;

@Command(
    name = "classify",
    description = "Labels the nodes that have no label, and says how likely each label is.")
final class ClassifyCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "VECTORS", description = "A model or a file of vectors.")
  Path vectors;

  @Option(
      names = "--new",
      paramLabel = "VECTORS",
      description =
          "Label these instead, such as a folder that embed wrote. For confidences, also give the model's training files.")
  @Nullable Path newcomers;

  @Option(
      names = "--top",
      paramLabel = "N",
      description = "Labels for each node. 0: the best, and any other that is likelier than not.")
  int top = Guesses.LIKELY;

  @Mixin InputOptions input;
  @Mixin OutputOptions output;
  @Mixin RunOptions run;

  @Override
  public void run() {
    input.requireGiven(input.has(Role.LABELS), "classify needs --labels");
    Guesses.requireCount(top);
    output.check();
    Guesses guesses = classify(input.input());
    output.write(
        List.of("id", "label", "confidence"),
        sheet -> {
          for (int node = 0; node < guesses.ids().size(); node++) {
            for (Guesses.Guess guess : guesses.at(node)) {
              sheet.row(guesses.ids().get(node), guess.label(), guess.confidence());
            }
          }
        });
  }

  private Guesses classify(Input files) {
    try (Weft weft = run.open(err())) {
      Vectors known = Vectors.read(vectors, input.encoding);
      Dataset data = weft.load(files, known);
      return newcomers == null
          ? weft.classify(known, data, top, run.seed)
          : weft.classify(known, data, Vectors.read(newcomers, input.encoding), top, run.seed);
    }
  }
}
