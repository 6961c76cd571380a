package weft.compute.check;

import java.util.Arrays;
import java.util.function.Supplier;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.SkipGram;
import weft.compute.SkipGramOps.Tables;
import weft.compute.SkipGramOps.Tally;
import weft.compute.check.ReferenceSkipGram.Result;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.sampling.Pairs;
import weft.core.sampling.Sampler;
import weft.core.sampling.Texts;
import weft.core.sampling.Tile;
import weft.core.sampling.Walks;

/**
 * The cases of {@link weft.compute.SkipGramOps}. The steps go to tables of their own, so their
 * order cannot matter, and at a rate of −1 they add up to the gradient.
 */
final class SkipGramCases {
  /** Two blocks of a card. A CPU, whose threads could lose steps, gives so few rows one thread. */
  private static final int FEWEST_IN_FLIGHT = 9;

  private static final int ROWS_PER_SEQUENCE_IN_FLIGHT = 200;

  private SkipGramCases() {}

  static void walks(Trial t) {
    Csr edges = Patterns.edges(t.rows, t.nextSeed());
    Walks walks = Walks.over(edges, 45, 10, Walks.Bias.of(0.25, 2), t.nextSeed());
    train(t, walks, 1 + t.rows / 40, 17);
  }

  /** The window is wider than a card holds slopes for at once. */
  static void texts(Trial t) {
    Csr words = Patterns.texts(t.rows, t.rows, t.nextSeed());
    float[] keep = new float[t.rows];
    Arrays.fill(keep, 0.7f);
    Texts texts = Texts.of(words.offsets(), words.indices(), keep, 25, t.nextSeed());
    train(t, texts, 1 + t.rows / 100, 31);
  }

  static void pairs(Trial t) {
    train(t, Pairs.byWeight(Patterns.edges(t.rows, t.nextSeed())), t.rows, Tile.INPUTS);
  }

  static void labelledPairs(Trial t) {
    train(t, Pairs.labelled(Patterns.edges(t.rows, t.nextSeed())), 1 + t.rows / 8, 5);
  }

  private static void train(Trial t, Sampler sampler, int count, int pool) {
    double[] noise = new double[t.rows];
    float[] damping = new float[t.rows];
    for (int row = 0; row < t.rows; row++) {
      noise[row] = 1 + row % 3;
      damping[row] = row % 5 == 0 ? 0.5f : 1;
    }
    Plan plan =
        new Plan(
            sampler,
            AliasTable.of(noise),
            5,
            pool,
            1.5f,
            damping,
            Math.max(FEWEST_IN_FLIGHT, t.rows / ROWS_PER_SEQUENCE_IN_FLIGHT),
            t.nextSeed());
    SkipGram engine = t.backend.skipGram(plan);
    Operand x = t.nodeVectors();
    Operand y = t.nodeVectors();
    Operand xSteps = t.random(t.rows, t.columns, 0);
    Operand ySteps = t.random(t.rows, t.columns, 0);
    Tables read = new Tables(x.matrix, y.matrix);
    Tables written = new Tables(xSteps.matrix, ySteps.matrix);
    long first = 3L << 31;
    Tally[] tally = new Tally[1];
    int length = Math.min(sampler.room(), 23);
    double tiles = (double) count * Tile.count(length, sampler.window());
    int targets = Math.min(length, Tile.INPUTS + 2 * sampler.window()) + pool;
    t.runUnreplayed(
        6 * tiles * Tile.INPUTS * targets * t.columns,
        2 * tiles * (Tile.INPUTS + targets) * t.columns,
        () -> tally[0] = engine.train(first, count, -1f / Trial.RUNS, read, written));
    Supplier<Result> expected =
        () -> ReferenceSkipGram.of(plan, first, count, x.values(), y.values());
    t.expect(xSteps, () -> damped(expected.get().xGradient(), damping));
    t.expect(ySteps, () -> damped(expected.get().yGradient(), damping));
    t.expect(
        () -> new double[][] {{tally[0].pairs(), tally[0].loss()}},
        () -> new double[][] {{expected.get().pairs(), expected.get().loss()}});
    t.expectGradient(
        x, () -> undamped(t.download(xSteps.matrix), damping), () -> expected.get().loss());
    t.expectGradient(
        y, () -> undamped(t.download(ySteps.matrix), damping), () -> expected.get().loss());
  }

  private static double[][] damped(double[][] steps, float[] damping) {
    return Reference.table(steps.length, steps[0].length, (r, c) -> steps[r][c] * damping[r]);
  }

  private static double[][] undamped(double[][] steps, float[] damping) {
    return Reference.table(steps.length, steps[0].length, (r, c) -> steps[r][c] / damping[r]);
  }
}
