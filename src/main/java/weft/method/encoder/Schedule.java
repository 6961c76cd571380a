package weft.method.encoder;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.Trainer;

/**
 * How a method of this package descends.
 *
 * @param steps or {@link Trainer#AUTOMATIC}
 * @param stride about how far one step moves a row
 * @param decay weighs the squared lengths of the trained rows in the loss
 */
public record Schedule(int steps, double stride, double decay) {
  private static final Setting<Integer> STEPS =
      Setting.whole(
          "steps",
          Trainer.AUTOMATIC,
          0,
          Trainer.MOST_STEPS,
          "Steps over all edges; 0 stops by itself on held-out edges.");
  private static final Setting<Double> STRIDE =
      Setting.real(
          "learning-rate",
          0.16,
          1e-6,
          10,
          "Adam's, times the square root of a word vector's length.");
  private static final Setting<Double> DECAY =
      Setting.real(
          "weight-decay", 0.3, 0, 1000, "The penalty on the trained rows' squared lengths.");

  static final List<Setting<?>> SETTINGS = List.of(STEPS, STRIDE, DECAY);

  static Schedule of(Settings given) {
    return new Schedule(given.get(STEPS), given.get(STRIDE), given.get(DECAY));
  }

  /** Adam moves every value by about its rate, so a wide row needs a lower one. */
  float rate(int width) {
    return (float) (stride / Math.sqrt(width));
  }

  static Map<String, Number> facts(Trainer.Outcome outcome) {
    Map<String, Number> facts = new LinkedHashMap<>();
    facts.put("steps", outcome.steps());
    facts.put("loss", outcome.loss());
    if (!Double.isNaN(outcome.heldOutAuc())) {
      facts.put("held-out AUC", 100 * outcome.heldOutAuc());
    }
    return facts;
  }
}
