package weft.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStreamWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.batch.Batch;
import weft.batch.Journal;
import weft.batch.Outcome.Status;
import weft.batch.Plan;
import weft.batch.Results;
import weft.core.WeftException;
import weft.io.Sheet;
import weft.io.StagedFile;

@Command(
    name = "run",
    description = "Runs a plan's grid of datasets, methods, settings and seeds, on every GPU.")
final class RunCommand extends Verb {
  @SuppressWarnings("NullAway.Init") // Required.
  @Parameters(paramLabel = "PLAN", description = "A TOML file.")
  Path file;

  @Option(
      names = "--out",
      paramLabel = "FOLDER",
      description =
          "A new or empty folder, or an earlier run's to go on with. Default: PLAN-results.")
  @Nullable Path out;

  @Option(
      names = "--data",
      paramLabel = "FOLDER",
      description = "Where the plan's paths start. Default: the plan's folder.")
  @Nullable Path data;

  @Option(names = "--list", description = "Check the plan and list its runs, but make none.")
  boolean list;

  @Mixin DeviceOptions device;

  @Override
  public void run() {
    String stem = String.valueOf(file.getFileName()).replaceFirst("\\.toml$", "");
    Path folder = Objects.requireNonNullElse(out, Path.of(stem + "-results"));
    Plan plan =
        PlanFile.read(file, Objects.requireNonNullElse(data, file.resolveSibling("")), folder);
    if (list) {
      plan.sources().forEach(source -> source.runs().forEach(run -> print("%s", run.describe())));
      return;
    }
    var devices = device.openers(err());
    Path table = folder.resolve("results.tsv");
    Results results;
    try (Journal journal = Journal.open(folder)) {
      Batch batch = new Batch(plan, journal, err()::println);
      batch.run(devices);
      results = batch.results();
      save(results, table);
    }
    try (Sheet sheet =
        new Sheet(spec.commandLine().getOut(), Sheet.Format.TABLE, Results.SUMMARY_COLUMNS)) {
      results.summarise(sheet);
    }
    conclude(results, table);
  }

  private static void save(Results results, Path table) {
    StagedFile.claim(table, List.of())
        .write(
            bytes -> {
              var writer = new OutputStreamWriter(bytes, UTF_8);
              try (Sheet sheet = new Sheet(writer, Sheet.Format.TSV, results.columns())) {
                results.write(sheet);
              }
            });
  }

  private void conclude(Results results, Path table) {
    List<Results.Row> failed = results.with(Status.FAILED).rows();
    int done = results.with(Status.DONE).rows().size();
    int skipped = results.with(Status.SKIPPED).rows().size();
    err().println(table + ": " + done + " runs done, " + skipped + " skipped as not applicable");
    if (!failed.isEmpty()) {
      throw new WeftException(
          failed.size()
              + " runs failed, and will be tried again next time; the first: "
              + failed.getFirst().outcome().message());
    }
    WeftException.require(
        done > 0, "no run applies; the first: %s", results.rows().getFirst().outcome().message());
  }
}
