package weft.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Input;
import weft.api.Inspection;
import weft.api.Model;
import weft.api.Weft;

@Command(
    name = "inspect",
    description = "Shows what Weft understands of input files, or checks and describes a model.")
final class InspectCommand extends Verb {
  @Parameters(paramLabel = "MODEL", arity = "0..1", description = "A model, in place of files.")
  @Nullable Path model;

  @Mixin InputOptions input;
  @Mixin OutputOptions output;

  @Option(names = "--threads", paramLabel = "N", description = "CPU threads.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Override
  public void run() {
    output.check();
    Inspection inspection = model == null ? ofFiles() : ofModel(model);
    output.write(
        List.of("section", "name", "value"),
        sheet -> {
          for (Inspection.Finding found : inspection.findings()) {
            sheet.row(found.section(), found.name(), cell(found.value()));
          }
        });
  }

  private Inspection ofFiles() {
    input.requireNetwork();
    try (Weft weft = Weft.open("cpu", threads, new ProgressLine(err()))) {
      return weft.inspect(input.input());
    }
  }

  private Inspection ofModel(Path folder) {
    input.requireGiven(
        Stream.of(Input.Role.values()).noneMatch(input::has) && !Files.isRegularFile(folder),
        "give either a model's folder, or files with --edges, --docs or --features");
    return Inspection.of(Model.open(folder));
  }

  /** A table would round small settings away, and align all its texts as numbers. */
  private Object cell(Object value) {
    if (!(value instanceof Number) || !output.isTable()) {
      return value;
    }
    return value instanceof Double real && Double.isFinite(real)
        ? BigDecimal.valueOf(real).round(new MathContext(6)).toString()
        : value.toString();
  }
}
