package weft.evaluate;

import java.util.List;
import java.util.Map;
import weft.core.WeftException;

/**
 * What one run of a {@link Task} measured.
 *
 * @param values shares from 0 to 1 by name, the headline first; NaN where nothing could be scored
 * @param counts what they were measured on, such as the test edges
 */
public record Scores(Map<String, Double> values, Map<String, Integer> counts, List<Curve> curves) {
  /** At most a few hundred points, for a plot. */
  public record Curve(String name, String xLabel, String yLabel, double[] x, double[] y) {}

  public double get(String name) {
    Double value = values.get(name);
    if (value == null) {
      throw new WeftException(
          "there is no score '" + name + "'; there are " + String.join(", ", values.keySet()));
    }
    return value;
  }
}
