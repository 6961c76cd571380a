package weft.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;
import weft.api.Input;
import weft.api.Training;
import weft.batch.Plan;
import weft.batch.Plan.Run;
import weft.batch.Step;
import weft.core.WeftException;
import weft.io.Messages;

/** Reads a plan. Its keys are the verbs' own options, which therefore parse and check them. */
final class PlanFile {
  static final int MOST_RUNS = 100_000;

  private static final String NAME = "name";
  private static final String DO = "do";

  private final Path data;
  private final Path out;
  private final List<Variant> variants = new ArrayList<>();
  private int runs;

  /** A method with one value for each setting, and a training for each seed. */
  private record Variant(String name, List<Training> trainings) {}

  @Command
  private static final class DatasetOptions {
    @Mixin InputOptions input;
  }

  @Command(modelTransformer = MethodOptions.EverySetting.class)
  private static final class TrainingOptions {
    @Mixin MethodOptions method;
  }

  private PlanFile(Path data, Path out) {
    this.data = data;
    this.out = out;
  }

  /** The plan's paths start from {@code data}, and its products go under {@code out}. */
  static Plan read(Path file, Path data, Path out) {
    return new PlanFile(data, out).read(PlanTable.read(file));
  }

  private Plan read(PlanTable plan) {
    plan.allowOnly("seeds", "dataset", "method", "task");
    List<Long> seeds = plan.wholeNumbers("seeds", 1);
    plan.tables("method").forEach(method -> addVariants(method, seeds));
    List<PlanTable> datasets = plan.tables("dataset");
    List<String> names = datasets.stream().map(dataset -> dataset.text(NAME)).toList();
    for (PlanTable task : plan.tables("task")) {
      task.requireAmong("datasets", names);
      task.requireAmong("seeds", seeds.stream().map(String::valueOf).toList());
      task.requireAmong("methods", variants.stream().map(Variant::name).distinct().toList());
    }
    List<Plan.Source> sources = new ArrayList<>();
    for (PlanTable dataset : datasets) {
      dataset.require(
          names.indexOf(dataset.text(NAME)) == sources.size(), NAME, "an earlier dataset has it");
      sources.add(source(dataset, plan.tables("task")));
    }
    plan.require(runs > 0, "task", "no task has both a dataset and a method");
    return new Plan(sources);
  }

  private void addVariants(PlanTable table, List<Long> seeds) {
    for (Map<String, String> options : table.grid(NAME)) {
      TrainingOptions parsed = new TrainingOptions();
      parse(new CommandLine(parsed), table, options);
      Training training = table.explained(() -> parsed.method.training(0));
      String name = table.has(NAME) ? table.text(NAME) : training.method();
      variants.add(new Variant(name, seeds.stream().map(training::withSeed).toList()));
    }
  }

  private Plan.Source source(PlanTable dataset, List<PlanTable> tasks) {
    String name = dataset.text(NAME);
    DatasetOptions parsed = new DatasetOptions();
    Map<String, String> files = dataset.options(NAME);
    parse(new CommandLine(parsed), dataset, files);
    Input input =
        dataset.explained(
            () -> {
              parsed.input.requireNetwork();
              return parsed.input.input();
            });
    List<Run> made = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (PlanTable task : tasks.stream().filter(task -> task.admits("datasets", name)).toList()) {
      for (Map<String, String> options : task.grid(DO, "datasets", "methods", "seeds")) {
        Step step = step(task, options, files);
        for (Variant variant : variants) {
          for (Training training : variant.trainings()) {
            Run run = new Run(name, variant.name(), training, step);
            if (task.admits("methods", variant.name())
                && task.admits("seeds", Long.toString(training.seed()))
                && seen.add(run.describe() + training)) {
              task.require(++runs <= MOST_RUNS, DO, "the plan has over " + MOST_RUNS + " runs");
              made.add(run);
            }
          }
        }
      }
    }
    return new Plan.Source(name, input, made);
  }

  private Step step(PlanTable task, Map<String, String> options, Map<String, String> files) {
    String name = task.text(DO);
    Map<String, CommandLine> verbs = new CommandLine(new EvaluateCommand()).getSubcommands();
    CommandLine known = verbs.get(name);
    if (known == null) {
      Step product = Products.named(name, out);
      if (product == null) {
        throw task.error(
            DO, "choose from " + String.join(", ", verbs.keySet()) + ", " + Products.NAMES);
      }
      options.keySet().forEach(key -> task.require(false, key, name + " takes no options"));
      return product;
    }
    EvaluationVerb verb = known.getCommand();
    CommandLine line = new CommandLine(verb);
    CommandSpec command = line.getCommandSpec();
    for (String key : options.keySet()) {
      boolean isShared =
          key.equals("repeats")
              || command.mixins().values().stream().anyMatch(m -> m.findOption("--" + key) != null);
      task.require(!isShared, key, "a task cannot have it");
    }
    parse(line, task, options);
    String inputs = task.explained(() -> stamps(Verb.inputs(command)));
    Map<String, String> all = new LinkedHashMap<>(files);
    all.putAll(options);
    parse(line, task, all);
    String lack = task.explained(() -> whatTheDatasetLacks(verb));
    return new Step.Evaluation(
        name,
        Step.describe(options),
        inputs,
        loaded -> {
          WeftException.require(lack == null, "%s", String.valueOf(lack));
          return verb.task(loaded);
        });
  }

  /** In a grid, a task that does not suit every dataset is no mistake. */
  private static @Nullable String whatTheDatasetLacks(EvaluationVerb verb) {
    try {
      verb.check();
      return null;
    } catch (ParameterException e) {
      return e.getMessage();
    }
  }

  private void parse(CommandLine line, PlanTable table, Map<String, String> options) {
    line.setCaseInsensitiveEnumValuesAllowed(true)
        .setExpandAtFiles(false)
        .registerConverter(Path.class, data::resolve);
    List<String> arguments = new ArrayList<>();
    options.forEach(
        (key, value) -> {
          OptionSpec option = line.getCommandSpec().findOption("--" + key);
          table.require(option != null, key, "there is no such key here");
          arguments.add("--" + key + "=" + value);
        });
    Supplier<Object> parsing = () -> line.parseArgs(arguments.toArray(String[]::new));
    Object _ = table.explained(parsing);
  }

  private static String stamps(List<Path> files) {
    StringBuilder stamps = new StringBuilder();
    for (Path file : files) {
      try {
        stamps.append(Files.size(file)).append('@').append(Files.getLastModifiedTime(file));
      } catch (IOException e) {
        throw Messages.cannot("read", file, e);
      }
    }
    return stamps.toString();
  }
}
