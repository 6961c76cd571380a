package weft.api;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.evaluate.Scores.Curve;
import weft.io.SavedModel;

/** The loss at some steps of each stage of a training, as a model or a checkpoint keeps it. */
final class LossCurves {
  private static final String POINTS = "loss";
  private static final String STAGES = "loss-stages";
  private static final String IN_CHECKPOINT = "loss:";

  private final Map<String, Map<Integer, Double>> curves = new LinkedHashMap<>();
  private String stage = "";

  void start(String name) {
    stage = name;
  }

  void add(int step, double loss) {
    curveOf(stage).put(step, loss);
  }

  void saveIn(SavedModel model) {
    List<double[]> points = new ArrayList<>();
    List<String> stages = List.copyOf(curves.keySet());
    curves.forEach(
        (name, curve) ->
            curve.forEach(
                (step, loss) -> points.add(new double[] {stages.indexOf(name), step, loss})));
    if (!points.isEmpty()) {
      model.lists().put(STAGES, stages);
      model.tables().put(POINTS, Table.of(points.size(), 3, (row, at) -> points.get(row)[at]));
    }
  }

  void giveTo(BiConsumer<String, Table> checkpoint) {
    curves.forEach(
        (name, curve) -> {
          List<Map.Entry<Integer, Double>> points = List.copyOf(curve.entrySet());
          checkpoint.accept(
              IN_CHECKPOINT + name,
              Table.of(
                  points.size(),
                  2,
                  (row, at) ->
                      at == 0 ? (double) points.get(row).getKey() : points.get(row).getValue()));
        });
  }

  void restore(Map<String, Table> checkpoint) {
    checkpoint.forEach(
        (name, points) -> {
          for (int row = 0; name.startsWith(IN_CHECKPOINT) && row < points.rows(); row++) {
            curveOf(name.substring(IN_CHECKPOINT.length()))
                .put((int) points.get(row, 0), (double) points.get(row, 1));
          }
        });
  }

  private Map<Integer, Double> curveOf(String name) {
    return curves.computeIfAbsent(name, _ -> new TreeMap<>());
  }

  static List<Curve> of(SavedModel model) {
    Table points = model.tables().get(POINTS);
    List<String> stages = model.lists().getOrDefault(STAGES, List.of());
    return points == null
        ? List.of()
        : IntStream.range(0, stages.size()).mapToObj(at -> curve(points, stages, at)).toList();
  }

  private static Curve curve(Table points, List<String> stages, int stage) {
    int[] rows = IntStream.range(0, points.rows()).filter(r -> points.get(r, 0) == stage).toArray();
    return new Curve(
        stages.get(stage),
        "step",
        "loss",
        IntStream.of(rows).mapToDouble(row -> points.get(row, 1)).toArray(),
        IntStream.of(rows).mapToDouble(row -> points.get(row, 2)).toArray());
  }
}
