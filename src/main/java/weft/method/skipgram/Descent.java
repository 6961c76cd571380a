package weft.method.skipgram;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.SkipGram;
import weft.compute.SkipGramOps.Tables;
import weft.compute.SkipGramOps.Tally;
import weft.core.AliasTable;
import weft.core.Seed;
import weft.core.Table;
import weft.core.WeftException;
import weft.core.sampling.Sampler;
import weft.core.sampling.Tile;
import weft.method.Checkpoints;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Progress;
import weft.method.Setting;
import weft.method.Settings;

/**
 * Runs the skip-gram engine to the end, at a rate that falls in a straight line.
 *
 * @param pool the noise rows that a tile of eight inputs draws and shares
 */
public record Descent(int negatives, int pool, double rate) {
  static final int WIDEST_WINDOW = 100;
  static final Setting<Integer> SAMPLES =
      Setting.whole("samples", 2000, 1, 10_000_000, "Pairs to draw, per linked node.");

  /** About how fast a term's gradient changes with its row, at the lengths that rows reach. */
  private static final double LOGISTIC_CURVATURE = 0.6;

  private static final double SQUARED_CURVATURE = 20;

  /** Rate times curvature times the weight of an input's terms. */
  private static final double LONGEST_STEP = 1.5;

  /** The same, summed over a row's places in one tile. At 6, a walk between two nodes diverges. */
  private static final double LONGEST_REPEATED_STEP = 4;

  private static final double DIVERGED_LOSS = 1e4;
  private static final int FEWEST_ROUNDS = 100;
  private static final int MOST_PLACES_PER_ROUND = 1 << 28;

  /** A method's defaults, as its settings. */
  record Defaults(Setting<Integer> negatives, Setting<Integer> pool, Setting<Double> rate) {
    Defaults(int negatives, int pool, double rate) {
      this(
          Setting.whole("negatives", negatives, 1, 100, "The weight of the noise beside a pair's."),
          Setting.whole("pool", pool, 1, 1024, "The noise rows that eight inputs draw and share."),
          Setting.real(
              "learning-rate", rate, 1e-6, 1, "At the start, or the highest that is stable."));
    }

    List<Setting<?>> settings() {
      return List.of(negatives, pool, rate);
    }

    Descent given(Settings given) {
      return new Descent(given.get(negatives), given.get(pool), given.get(rate));
    }
  }

  /** The pairs that a run has trained on, the last round's loss for one, and the time it took. */
  public record Outcome(double pairs, double loss, double seconds) {
    static final Outcome NONE = new Outcome(0, 0, 0);

    /** Runs a stage that a checkpoint may hold. */
    static Outcome ofStage(String name, Job job, Supplier<Outcome> work) {
      double[] kept = new double[3];
      job.checkpoints().keep(name + " outcome", kept);
      job.checkpoints()
          .stage(
              name,
              () -> {
                Outcome outcome = work.get();
                kept[0] = outcome.pairs;
                kept[1] = outcome.loss;
                kept[2] = outcome.seconds;
              });
      return new Outcome(kept[0], kept[1], kept[2]);
    }

    Outcome then(Outcome next) {
      return new Outcome(pairs + next.pairs, next.loss, seconds + next.seconds);
    }

    Embedding embedding(Table vectors) {
      return new Embedding(
          vectors, Map.of(), Map.of("loss", loss), Map.of("pairs/s", pairs / seconds));
    }
  }

  /** The chances of a noise row, given how often each row occurs. */
  static double[] flattened(double[] counts) {
    return Arrays.stream(counts).map(count -> Math.sqrt(count * Math.sqrt(count))).toArray();
  }

  Outcome run(Sampler sampler, long fromCold, double[] noise, Tables tables, Seed seed, Job job) {
    long sequences = job.warm().shorten(fromCold);
    if (sequences == 0) {
      return Outcome.NONE;
    }
    double curvature = sampler.isLabelled() ? SQUARED_CURVATURE : LOGISTIC_CURVATURE;
    double pull = curvature * (sampler.window() + 1) * (negatives + 1);
    double start = Math.min(rate, LONGEST_STEP / pull * Math.min(1, (double) pool / Tile.INPUTS));
    Crowding crowding =
        Crowding.of(sampler, sequences, noise, 1 / (start * pull), seed.child("crowding"));
    Plan plan =
        new Plan(
            sampler,
            AliasTable.of(noise),
            negatives,
            pool,
            (float) (LONGEST_REPEATED_STEP / (start * pull)),
            crowding.damping(),
            crowding.inFlight(),
            seed);
    SkipGram engine = job.backend().skipGram(plan);
    long perRound =
        engine.round(
            Math.min(
                Math.ceilDiv(sequences, FEWEST_ROUNDS), MOST_PLACES_PER_ROUND / sampler.room()),
            sequences);
    int rounds = Math.toIntExact(Math.ceilDiv(sequences, perRound));
    double[] pairsAndSeconds = new double[2];
    Checkpoints.Loop loop =
        job.checkpoints()
            .loop(
                rounds + " rounds",
                job.backend(),
                () -> Stream.of(tables.inputs(), tables.targets()).distinct().toList(),
                pairsAndSeconds);
    long began = System.nanoTime() - (long) (pairsAndSeconds[1] * 1e9);
    Outcome outcome = new Outcome(pairsAndSeconds[0], 0, pairsAndSeconds[1]);
    for (int round = loop.done(); round < rounds; round++) {
      pairsAndSeconds[0] = outcome.pairs;
      pairsAndSeconds[1] = outcome.seconds;
      loop.reach(round);
      long first = round * perRound;
      int count = (int) Math.min(perRound, sequences - first);
      double left = 1 - (first + count / 2.0) / sequences;
      Tally tally = engine.train(first, count, (float) (start * left), tables, tables);
      WeftException.require(
          tally.loss() <= DIVERGED_LOSS * tally.pairs(),
          "training diverged; lower --learning-rate from %s",
          rate);
      double seconds = (System.nanoTime() - began) / 1e9;
      outcome =
          new Outcome(
              outcome.pairs + tally.pairs(), tally.loss() / Math.max(1, tally.pairs()), seconds);
      if (Progress.isOnCurve(round + 1)) {
        job.progress().loss(round + 1, outcome.loss);
      }
      job.progress()
          .report(
              new Progress.Report(
                  round + 1,
                  rounds,
                  "pairs",
                  outcome.pairs / seconds,
                  outcome.loss,
                  seconds * (rounds - round - 1) / (round + 1)));
    }
    return outcome;
  }
}
