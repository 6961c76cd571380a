package weft.batch;

import java.util.List;
import weft.api.Input;
import weft.api.Training;

/** What to run, dataset by dataset. */
public record Plan(List<Source> sources) {
  /** A dataset, and the runs on it. */
  public record Source(String name, Input input, List<Run> runs) {}

  /**
   * One row of results.
   *
   * @param method what the row calls the training's method
   */
  public record Run(String dataset, String method, Training training, Step step) {
    /** The training's settings that were given, such as {@code dim=64 hops=1}. */
    public String settings() {
      return Step.describe(training.settings());
    }

    public String describe() {
      String parts =
          String.join(" ", dataset, method, settings(), step.name(), step.options(), "seed");
      return parts.strip().replaceAll(" +", " ") + " " + training.seed();
    }
  }

  public int size() {
    return sources.stream().mapToInt(source -> source.runs().size()).sum();
  }
}
