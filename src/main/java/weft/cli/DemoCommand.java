package weft.cli;

import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Report;
import weft.api.Training;
import weft.api.Weft;
import weft.io.StagedFile;
import weft.method.catalog.Methods;
import weft.network.Generator;

@Command(name = "demo", description = "Trains on a small built-in network, and writes its report.")
final class DemoCommand extends Verb {
  @Option(names = "--folder", paramLabel = "FOLDER", description = "Where the report goes.")
  Path folder = Path.of(".");

  @Mixin RunOptions run;

  @Override
  public void run() {
    Path page = freeName();
    StagedFile _ = StagedFile.claim(page, List.of());
    Training training = Training.of(Methods.ALL.getFirst().name()).withSeed(run.seed);
    try (Weft weft = run.open(err())) {
      Report report =
          weft.report(weft.load(new Generator(Generator.Settings.demo(run.seed))), training);
      report.write(page);
      print(
          "%s on %,d generated documents with %,d links",
          training.method(), report.summary().nodes(), report.summary().edges());
      report
          .scores()
          .forEach(
              (title, scores) -> {
                String headline = scores.values().keySet().iterator().next();
                print("%s: %s %s", title, headline, percent(scores.get(headline)));
              });
      print("Open this report in a browser: %s", page.toAbsolutePath().normalize());
    }
  }

  private Path freeName() {
    Path page = folder.resolve("weft-demo.html");
    for (int number = 2; !ReportCommand.isFree(page); number++) {
      page = folder.resolve("weft-demo-" + number + ".html");
    }
    return page;
  }
}
