package weft.cli;

import static weft.core.WeftException.require;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Input;
import weft.api.Report;
import weft.api.Training;
import weft.api.Vectors;
import weft.api.Weft;
import weft.io.StagedFile;

@Command(
    name = "report",
    modelTransformer = MethodOptions.EverySetting.class,
    description = "Writes one HTML page with statistics, scores and a map of the nodes.")
final class ReportCommand extends Verb {
  @Parameters(
      arity = "0..1",
      paramLabel = "VECTORS",
      description = "A model or a file of vectors. Without it, --method is trained.")
  @Nullable Path vectors;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "A new file, or an earlier report. It holds the openings of the texts.")
  Path out = Path.of("report.html");

  @Option(
      names = "--map",
      paramLabel = "FILE",
      description = "Also write the map, as .png or .svg.")
  @Nullable Path map;

  @Mixin InputOptions input;
  @Mixin MethodOptions method;
  @Mixin RunOptions run;

  @Override
  public void run() {
    checkOutputs();
    Report report = vectors == null ? trainAndReport() : report(vectors);
    report.write(out);
    print("report\t%s", out);
    if (map != null) {
      report.writeMap(map);
      print("map\t%s", map);
    }
    print("nodes\t%d", report.summary().nodes());
    print("points\t%d", report.points());
    for (var scores : report.scores().values()) {
      var headline = scores.values().entrySet().iterator().next();
      print("%s\t%s", headline.getKey(), percent(headline.getValue()));
    }
  }

  /** Whether a report may be written there. */
  static boolean isFree(Path file) {
    return !Files.exists(file, LinkOption.NOFOLLOW_LINKS) || Report.isReport(file);
  }

  private void checkOutputs() {
    StagedFile _ = StagedFile.claim(out, inputs(spec));
    require(
        isFree(out) || out.toFile().length() == 0,
        "%s: exists and is not a report of Weft's; name another --out",
        out);
    if (map != null) {
      Report.checkMapName(map);
      require(
          !map.toAbsolutePath().normalize().equals(out.toAbsolutePath().normalize()),
          "--map and --out name the same file");
      StagedFile _ = StagedFile.claim(map, inputs(spec));
    }
  }

  private Report trainAndReport() {
    Training training = method.training(run.seed);
    Input files = input.inputFor(training).openings(true);
    try (Weft weft = run.open(err())) {
      return weft.report(weft.load(files), training);
    }
  }

  private Report report(Path file) {
    method.requireNone("beside ready vectors");
    Input files = input.input().openings(true);
    try (Weft weft = run.open(err())) {
      Vectors ready = Vectors.read(file, input.encoding);
      return weft.report(ready, weft.load(files, ready), run.seed);
    }
  }
}
