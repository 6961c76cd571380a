package weft.cli;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Visibility;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import weft.api.Input;
import weft.api.Training;
import weft.batch.Batch;
import weft.batch.Outcome.Status;
import weft.batch.Plan;
import weft.batch.Results;
import weft.batch.Step;
import weft.core.WeftException;
import weft.evaluate.Classification;
import weft.evaluate.LinkPrediction;
import weft.evaluate.Spread;
import weft.evaluate.Task;
import weft.io.Sheet;
import weft.method.Recipe;
import weft.method.catalog.Methods;

@Command(
    name = "compare",
    description = "Trains several methods on the same splits, and prints their quality and time.")
final class CompareCommand extends Verb {
  /** One of each family, leaving out the slow ones. */
  private static final List<String> USUAL =
      List.of("weave", "cahne-a", "idne", "tadw", "lsa", "deepwalk");

  private static final Step TIMING = new Step.Timing();

  @Option(
      names = "--methods",
      paramLabel = "NAME",
      split = ",",
      showDefaultValue = Visibility.NEVER,
      description =
          "Names, each with any settings as in rle:lambda=0.5:dim=64; or all. Default: those of"
              + " weave, cahne-a, idne, tadw, lsa and deepwalk that suit the input.")
  List<String> methods = new ArrayList<>();

  @Option(
      names = "--dim",
      paramLabel = "N",
      description = "The length of every method's vectors. Default: each one's own.")
  @Nullable Integer dim;

  @Option(names = "--repeats", paramLabel = "N", description = "Splits, with rising seeds.")
  int repeats = 3;

  @Option(names = "--edge-share", paramLabel = "X", description = "The edges to train on.")
  double edgeShare = 0.9;

  @Option(names = "--label-share", paramLabel = "X", description = "The labels to train on.")
  double labelShare = Classification.USUAL_SHARE;

  @Mixin InputOptions input;
  @Mixin OutputOptions output;
  @Mixin RunOptions run;

  /** A column of the table. */
  private record Measure(Step step, String name) {}

  @Override
  public void run() {
    WeftException.requireRange("--repeats", repeats, 1, EvaluationVerb.MOST_REPEATS);
    input.requireNetwork();
    output.check();
    Input files = input.input();
    List<Measure> measures = measures(files);
    List<String> names = names(files);
    Plan plan = new Plan(List.of(new Plan.Source("", files, runs(names, measures))));
    Batch batch = new Batch(plan, null, err()::println);
    batch.run(run.openers(err()));
    Results results = batch.results();
    List<String> problems =
        results.where(row -> row.outcome().status() != Status.DONE).rows().stream()
            .map(row -> row.outcome().message())
            .distinct()
            .toList();
    if (measures.stream().anyMatch(measure -> !Double.isNaN(mean(results, measure)))) {
      show(results, names, measures);
    }
    WeftException.require(problems.isEmpty(), "%s", String.join("; ", problems));
  }

  private List<Measure> measures(Input files) {
    List<Measure> measures = new ArrayList<>();
    if (files.has(Input.Role.EDGES)) {
      Step links = step("links", new LinkPrediction(edgeShare));
      measures.addAll(List.of(new Measure(links, "AUC"), new Measure(links, "MRR")));
    }
    if (files.has(Input.Role.LABELS)) {
      Step labels = step("labels", new Classification(labelShare));
      measures.addAll(List.of(new Measure(labels, "Micro-F1"), new Measure(labels, "Macro-F1")));
    }
    input.requireGiven(!measures.isEmpty(), "compare needs --edges or --labels to measure with");
    return measures;
  }

  private static Step step(String name, Task task) {
    return new Step.Evaluation(name, "", "", _ -> task);
  }

  /** A method that was asked for by name must suit the input. */
  private List<String> names(Input files) {
    boolean all = methods.equals(List.of("all"));
    if (!all && !methods.isEmpty()) {
      methods.forEach(name -> training(name).check(files));
      return methods.stream().distinct().toList();
    }
    List<String> offered = all ? Methods.ALL.stream().map(Recipe::name).toList() : USUAL;
    List<String> suited = offered.stream().filter(name -> suits(training(name), files)).toList();
    input.requireGiven(!suited.isEmpty(), "no usual method suits this input; give --methods");
    return suited;
  }

  private static boolean suits(Training training, Input files) {
    try {
      training.check(files);
      return true;
    } catch (WeftException _) {
      return false;
    }
  }

  private Training training(String text) {
    String[] parts = text.strip().split(":", -1);
    Training training = Training.of(parts[0]);
    training = dim == null ? training : training.with("dim", dim);
    for (String setting : List.of(parts).subList(1, parts.length)) {
      String[] pair = setting.split("=", 2);
      input.requireGiven(
          pair.length == 2, "--methods: write a setting as in rle:dim=64, not " + text);
      training = training.with(pair[0], pair[1]);
    }
    return training;
  }

  private List<Plan.Run> runs(List<String> names, List<Measure> measures) {
    List<Step> steps = measures.stream().map(Measure::step).distinct().toList();
    List<Plan.Run> runs = new ArrayList<>();
    for (String name : names) {
      for (int repeat = 0; repeat < repeats; repeat++) {
        Training training = training(name).withSeed(run.seed + repeat);
        steps.forEach(step -> runs.add(new Plan.Run("", name, training, step)));
        // Last, when the JVM is warm, so that the first method pays no more than the others.
        if (repeat == repeats - 1) {
          runs.add(new Plan.Run("", name, training, TIMING));
        }
      }
    }
    return runs;
  }

  private void show(Results results, List<String> names, List<Measure> measures) {
    List<String> columns = new ArrayList<>(List.of("method"));
    measures.forEach(measure -> columns.addAll(List.of(measure.name(), measure.name() + " sd")));
    columns.add("train s");
    List<Map.Entry<String, Results>> rows = new ArrayList<>();
    names.forEach(
        name -> rows.add(Map.entry(name, results.where(row -> row.run().method().equals(name)))));
    rows.sort(Comparator.comparingDouble(row -> -mean(row.getValue(), measures.getFirst())));
    output.write(
        columns,
        sheet -> rows.forEach(row -> sheet.row(cells(row.getKey(), row.getValue(), measures))));
  }

  private static Object[] cells(String name, Results own, List<Measure> measures) {
    List<@Nullable Object> cells = new ArrayList<>(List.of(name));
    for (Measure measure : measures) {
      Spread spread = own.score(measure.name());
      cells.add(Sheet.percent(spread.mean()));
      cells.add(Sheet.percent(spread.deviation()));
    }
    cells.add(Sheet.rounded(own.where(row -> row.run().step().equals(TIMING)).seconds().mean(), 2));
    return cells.toArray();
  }

  private static double mean(Results results, Measure measure) {
    return results.score(measure.name()).mean();
  }
}
