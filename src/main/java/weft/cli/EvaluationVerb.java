package weft.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import weft.api.Dataset;
import weft.api.Input;
import weft.api.Training;
import weft.api.Vectors;
import weft.api.Weft;
import weft.core.WeftException;
import weft.evaluate.Scores;
import weft.evaluate.Spread;
import weft.evaluate.Task;
import weft.io.Sheet;

/** Runs a task on ready vectors, or on a method that it trains, and prints the scores. */
abstract class EvaluationVerb extends Verb {
  static final int MOST_REPEATS = 1000;

  @Parameters(
      arity = "0..1",
      paramLabel = "VECTORS",
      description = "A model or a file of vectors. Without it, --method is trained.")
  @Nullable Path vectors;

  @Option(names = "--repeats", paramLabel = "N", description = "Runs, with rising seeds.")
  int repeats = 1;

  @Mixin InputOptions input;
  @Mixin MethodOptions method;
  @Mixin OutputOptions output;
  @Mixin RunOptions run;

  /** Refuses, before any file is read, what can be told from the options alone. */
  void check() {}

  /** The task that the options describe. */
  abstract Task task(Dataset data);

  /** The same where there are ready vectors. It must be one for them. */
  Task task(Dataset data, Vectors ready, Weft weft) {
    return task(data);
  }

  @Override
  public void run() {
    WeftException.requireRange("--repeats", repeats, 1, MOST_REPEATS);
    check();
    output.check();
    show(vectors == null ? trainAndScore() : score(vectors));
  }

  private List<Scores> trainAndScore() {
    Training training = method.training(run.seed);
    Input files = input.inputFor(training);
    try (Weft weft = run.open(err())) {
      Dataset data = weft.load(files);
      Task task = task(data);
      return seeds().map(seed -> weft.evaluate(training.withSeed(seed), data, task)).toList();
    }
  }

  private List<Scores> score(Path file) {
    method.requireNone("beside ready vectors");
    Input files = input.input();
    try (Weft weft = run.open(err())) {
      Vectors ready = Vectors.read(file, input.encoding);
      Dataset data = weft.load(files, ready);
      if (!(task(data, ready, weft) instanceof Task.OnVectors task)) {
        throw new WeftException(
            "this evaluation hides part of the network from training; leave out " + file);
      }
      return seeds().map(seed -> weft.evaluate(ready, data, task, seed)).toList();
    }
  }

  private Stream<Long> seeds() {
    return Stream.iterate(run.seed, seed -> seed + 1).limit(repeats);
  }

  /** A row for each score, in percent, and then for each count. */
  private void show(List<Scores> runs) {
    List<String> columns = new ArrayList<>(List.of("measure", "value"));
    if (runs.size() > 1) {
      columns.add("deviation");
    }
    output.write(
        columns,
        sheet -> {
          for (String name : runs.getFirst().values().keySet()) {
            Spread spread = Spread.of(runs.stream().mapToDouble(one -> one.get(name)).toArray());
            row(sheet, name, Sheet.percent(spread.mean()), Sheet.percent(spread.deviation()));
          }
          for (String name : runs.getFirst().counts().keySet()) {
            Spread spread =
                Spread.of(
                    runs.stream().mapToDouble(one -> one.counts().getOrDefault(name, 0)).toArray());
            row(sheet, name, Math.round(spread.mean()), Math.round(spread.deviation()));
          }
        });
  }

  private void row(Sheet sheet, String name, @Nullable Number mean, @Nullable Number deviation) {
    if (repeats > 1) {
      sheet.row(name, mean, deviation);
    } else {
      sheet.row(name, mean);
    }
  }
}
