package weft.api;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Table;
import weft.evaluate.Scores.Curve;
import weft.io.SavedModel;

/** The loss at some steps of each stage of a training, as a model keeps it. */
final class LossCurves {
  private static final String POINTS = "loss";
  private static final String STAGES = "loss-stages";

  private final List<String> stages = new ArrayList<>();
  private final List<double[]> points = new ArrayList<>();
  private String stage = "";
  private boolean stageIsNew = true;

  void start(String name) {
    stage = name;
    stageIsNew = true;
  }

  void add(int step, double loss) {
    if (stageIsNew) {
      stages.add(stage);
      stageIsNew = false;
    }
    points.add(new double[] {stages.size() - 1, step, loss});
  }

  void saveIn(SavedModel model) {
    if (!points.isEmpty()) {
      model.lists().put(STAGES, stages);
      model.tables().put(POINTS, Table.of(points.size(), 3, (row, at) -> points.get(row)[at]));
    }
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
