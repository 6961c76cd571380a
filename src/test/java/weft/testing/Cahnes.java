package weft.testing;

import java.util.Map;
import weft.method.cahne.Cahne;
import weft.method.cahne.Cahne.Start;
import weft.method.cahne.Cahne.Variant;

/** The one place where tests build CAHNE's settings. */
public final class Cahnes {
  private Cahnes() {}

  public static Cahne of(Variant variant, int dim, int steps) {
    return of(variant, dim, steps, Start.FITTED);
  }

  /** Either start learns at the fitted one's rate, so that a few steps show a gain. */
  public static Cahne of(Variant variant, int dim, int steps, Start start) {
    Cahne usual = (Cahne) variant.recipe().method(Map.of());
    return new Cahne(
        variant,
        dim,
        usual.context(),
        usual.window(),
        usual.tanh(),
        usual.negatives(),
        start,
        usual.learningRate(),
        steps);
  }

  public static Cahne.Context context(int hops, int length, double decay) {
    return new Cahne.Context(hops, length, decay);
  }
}
