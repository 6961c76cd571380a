package weft.method.encoder;

import java.util.List;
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

  static final List<Setting<?>> SETTINGS = List.of(Trainer.STEPS, STRIDE, DECAY);

  static Schedule of(Settings given) {
    return new Schedule(given.get(Trainer.STEPS), given.get(STRIDE), given.get(DECAY));
  }

  /** Adam moves every value by about its rate, so a wide row needs a lower one. */
  float rate(int width) {
    return (float) (stride / Math.sqrt(width));
  }
}
