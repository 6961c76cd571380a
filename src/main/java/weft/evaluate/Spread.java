package weft.evaluate;

import java.util.Arrays;

/**
 * The mean and the sample standard deviation of repeated scores. NaN scores are left out, and what
 * too few remain for is NaN.
 */
public record Spread(double mean, double deviation) {
  public static Spread of(double... scores) {
    double[] known = Arrays.stream(scores).filter(score -> !Double.isNaN(score)).toArray();
    double mean = Arrays.stream(known).average().orElse(Double.NaN);
    double squares = Arrays.stream(known).map(score -> (score - mean) * (score - mean)).sum();
    return new Spread(
        mean, known.length < 2 ? Double.NaN : Math.sqrt(squares / (known.length - 1)));
  }
}
