package weft.compute.check;

import java.util.Arrays;
import weft.compute.SkipGramOps.Plan;
import weft.core.Seed;
import weft.core.sampling.Sequences;
import weft.core.sampling.Tile;

/** The skip-gram loss and its gradient, pair by pair in double precision. */
final class ReferenceSkipGram {
  record Result(double pairs, double loss, double[][] xGradient, double[][] yGradient) {}

  private final Plan plan;
  private final double[][] x;
  private final double[][] y;
  private final double[][] xGradient;
  private final double[][] yGradient;
  private double pairs;
  private double loss;

  private ReferenceSkipGram(Plan plan, double[][] x, double[][] y) {
    this.plan = plan;
    this.x = x;
    this.y = y;
    xGradient = new double[x.length][x[0].length];
    yGradient = new double[x.length][x[0].length];
  }

  static Result of(Plan plan, long first, int count, double[][] x, double[][] y) {
    ReferenceSkipGram sum = new ReferenceSkipGram(plan, x, y);
    Sequences drawn = Sequences.roomFor(plan.sampler(), count);
    plan.sampler().draw(plan.sequenceSeed(), first, drawn);
    for (int sequence = 0; sequence < count; sequence++) {
      sum.addSequence(drawn.get(sequence), plan.noiseSeed().child(first + sequence));
    }
    return new Result(sum.pairs, sum.loss, sum.xGradient, sum.yGradient);
  }

  private void addSequence(int[] rows, Seed noise) {
    int window = plan.sampler().window();
    for (int i = 0; i < (window == 0 ? Tile.INPUTS : rows.length); i++) {
      double before = pairs;
      double scale = Math.min(1, plan.repeats() / mostRepeats(rows, i / Tile.INPUTS * Tile.INPUTS));
      if (window == 0) {
        addPair(
            rows[i], rows[Tile.INPUTS + i], Float.intBitsToFloat(rows[2 * Tile.INPUTS + i]), scale);
      }
      for (int j = Math.max(0, i - window); j <= Math.min(rows.length - 1, i + window); j++) {
        if (j != i) {
          addPair(rows[i], rows[j], 0, scale * (window + 1.0 - Math.abs(i - j)) / window);
        }
      }
      double push = (pairs - before) * plan.negatives() / plan.pool();
      for (int place = 0; place < plan.pool(); place++) {
        addTerm(rows[i], plan.noiseRow(noise, i / Tile.INPUTS, place), -1, 0, push);
      }
    }
  }

  private static double mostRepeats(int[] rows, int first) {
    int[] inputs = Arrays.copyOfRange(rows, first, Math.min(rows.length, first + Tile.INPUTS));
    long most = 0;
    for (int row : inputs) {
      most = Math.max(most, Arrays.stream(inputs).filter(other -> other == row).count());
    }
    return (double) most;
  }

  private void addPair(int input, int target, double label, double weight) {
    pairs += weight;
    addTerm(input, target, 1, label, weight);
  }

  private void addTerm(int input, int target, int sign, double label, double weight) {
    double score = 0;
    for (int c = 0; c < x[input].length; c++) {
      score += x[input][c] * y[target][c];
    }
    double error = score - label;
    loss +=
        weight
            * (plan.sampler().isLabelled() ? error * error : Math.log1p(Math.exp(-sign * score)));
    double slope =
        weight * (plan.sampler().isLabelled() ? 2 * error : -sign / (1 + Math.exp(sign * score)));
    for (int c = 0; c < x[input].length; c++) {
      xGradient[input][c] += slope * y[target][c];
      yGradient[target][c] += slope * x[input][c];
    }
  }
}
