package weft.evaluate;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.UnaryOperator;

/**
 * Minimises a convex, positive function by L-BFGS. The caller evaluates each {@link #trial} and
 * reports back, so that many searches can share one pass over the data.
 */
final class Lbfgs {
  private static final int HISTORY = 10;
  private static final int MOST_TRIALS = 500;

  /** The search ends where a whole step promises less than this share of the value. */
  private static final double TOLERANCE = 1e-4;

  private static final double SUFFICIENT_DECREASE = 1e-4;

  private record Change(double[] point, double[] gradient, double curvature) {}

  private final UnaryOperator<double[]> precondition;
  private final Deque<Change> history = new ArrayDeque<>();
  private double[] point;
  private double[] trial;
  private double[] gradient = {};
  private double[] direction = {};
  private double value;
  private double slope;
  private double step;
  private double scale = 1;
  private int trials;
  private boolean done;

  /** {@code precondition} multiplies by a guess at the inverse Hessian, into a new array. */
  Lbfgs(double[] start, UnaryOperator<double[]> precondition) {
    this.precondition = precondition;
    point = start;
    trial = start;
  }

  boolean isDone() {
    return done;
  }

  double[] best() {
    return point;
  }

  double[] trial() {
    return trial;
  }

  void report(double trialValue, double[] trialGradient) {
    if (trials++ == 0 || trialValue <= value + SUFFICIENT_DECREASE * step * slope) {
      accept(trialValue, trialGradient);
      done = !(-slope > TOLERANCE * value);
    } else {
      // The minimum of the parabola through what is known.
      double shorter = -slope * step * step / (2 * (trialValue - value - slope * step));
      step = Math.clamp(shorter, step / 10, step / 2);
      // What is left to gain would be lost in float32's rounding.
      done = !(-slope * step > TOLERANCE * value / 100);
    }
    done |= trials == MOST_TRIALS;
    trial = point.clone();
    add(step, direction, trial);
  }

  private void accept(double trialValue, double[] trialGradient) {
    if (trials > 1) {
      remember(difference(trial, point), difference(trialGradient, gradient));
    }
    point = trial;
    value = trialValue;
    gradient = trialGradient;
    direction = descent();
    slope = dot(gradient, direction);
    // No parabola with this slope can fall further than to zero.
    step = Math.min(1, 2 * value / -slope);
  }

  private void remember(double[] moved, double[] turned) {
    double curvature = dot(moved, turned);
    if (curvature > 0) {
      if (history.size() == HISTORY) {
        history.removeLast();
      }
      history.addFirst(new Change(moved, turned, curvature));
      scale = curvature / dot(turned, precondition.apply(turned));
    }
  }

  private double[] descent() {
    double[] rest = gradient.clone();
    double[] shares = new double[history.size()];
    int age = 0;
    for (Change change : history) {
      shares[age] = dot(change.point, rest) / change.curvature;
      add(-shares[age++], change.gradient, rest);
    }
    double[] descent = new double[rest.length];
    add(-scale, precondition.apply(rest), descent);
    for (Change change : history.reversed()) {
      add(-shares[--age] - dot(change.gradient, descent) / change.curvature, change.point, descent);
    }
    return descent;
  }

  private static double[] difference(double[] x, double[] y) {
    double[] difference = x.clone();
    add(-1, y, difference);
    return difference;
  }

  private static void add(double weight, double[] x, double[] sum) {
    for (int i = 0; i < x.length; i++) {
      sum[i] += weight * x[i];
    }
  }

  private static double dot(double[] x, double[] y) {
    double sum = 0;
    for (int i = 0; i < x.length; i++) {
      sum += x[i] * y[i];
    }
    return sum;
  }
}
