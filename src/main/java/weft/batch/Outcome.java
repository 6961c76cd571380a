package weft.batch;

import java.util.Map;
import weft.core.WeftException;

/**
 * How a run went.
 *
 * @param scores shares by name, the headline first
 * @param seconds of training and of the step; steps that share a model each count its training
 * @param message why there are no scores, or the product's path
 */
public record Outcome(
    Status status, Map<String, Double> scores, double seconds, String device, String message) {
  public enum Status {
    DONE,
    /** The method or the task needs something that the dataset lacks. */
    SKIPPED,
    FAILED
  }

  static Outcome without(Status status, Throwable cause) {
    String message = cause instanceof WeftException ? cause.getMessage() : null;
    return new Outcome(status, Map.of(), Double.NaN, "", message == null ? cause + "" : message);
  }
}
