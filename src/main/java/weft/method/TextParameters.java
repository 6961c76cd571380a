package weft.method;

import weft.compute.Backend;
import weft.compute.TrainingOps.Clock;
import weft.method.TextCnn.Weights;

/** A {@link TextCnn}'s weights as Adam trains them. */
public record TextParameters(Parameter words, Parameter kernel, Parameter bias) {
  public static TextParameters of(Backend ops, Weights weights) {
    return new TextParameters(
        Parameter.of(ops, weights.words()),
        Parameter.of(ops, weights.kernel()),
        Parameter.of(ops, weights.bias()));
  }

  public Weights gradients() {
    return new Weights(words.gradient(), kernel.gradient(), bias.gradient());
  }

  /**
   * One step. The kernel moves every text at once, through all its rows, and at the words' rate it
   * would undo a fitted start within a few steps.
   *
   * @param slowKernel whether the kernel and the bias learn slowly enough to prevent that
   */
  public void update(Backend ops, float rate, boolean slowKernel, Clock clock) {
    float sharedRate = slowKernel ? rate / (2 * kernel.values().rows()) : rate;
    words.update(ops, rate, clock);
    kernel.update(ops, sharedRate, clock);
    bias.update(ops, sharedRate, clock);
  }
}
