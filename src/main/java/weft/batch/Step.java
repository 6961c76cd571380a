package weft.batch;

import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import weft.api.Dataset;
import weft.api.Model;
import weft.api.Weft;
import weft.evaluate.Task;

/** What a run does with its method. */
public sealed interface Step {
  String name();

  /** Such as {@code train-share=0.5}. */
  String options();

  /**
   * Measures the method.
   *
   * @param inputs changes with any file that the task reads besides the dataset
   */
  record Evaluation(String name, String options, String inputs, Function<Dataset, Task> task)
      implements Step {}

  /** Makes a file or a folder from a model of the whole dataset. */
  record Product(String name, Function<Plan.Run, Path> path, Maker maker) implements Step {
    @Override
    public String options() {
      return "";
    }
  }

  /** Trains on the whole dataset, for the time that takes. */
  record Timing() implements Step {
    @Override
    public String name() {
      return "train";
    }

    @Override
    public String options() {
      return "";
    }
  }

  /** Writes a product. */
  @FunctionalInterface
  interface Maker {
    void make(Weft weft, Dataset data, Model model, Path path);
  }

  static String describe(Map<String, ?> options) {
    return new TreeMap<>(options)
        .entrySet().stream()
            .map(option -> option.getKey() + "=" + option.getValue())
            .collect(Collectors.joining(" "));
  }
}
