package weft.method;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.WeftException;
import weft.method.Learner.Steps;
import weft.network.Graph;
import weft.network.LinkSplit;

/**
 * Trains learners on a graph, for a given number of steps or for as long as held-out edges gain.
 *
 * <p>The held-out edges are never lost to the result. Where they are a real share of the graph, the
 * run on the rest is only a rehearsal that counts the steps, and training starts again on all
 * edges. On a large graph that would double the time for nothing, so training just goes on with
 * them.
 */
public final class Trainer {
  /** Asks for as many steps as help. */
  public static final int AUTOMATIC = 0;

  public static final int MOST_STEPS = 1_000_000;

  public static final Setting<Integer> STEPS =
      Setting.whole(
          "steps",
          AUTOMATIC,
          0,
          MOST_STEPS,
          "Steps over all edges; 0 stops by itself on held-out edges.");

  private static final int MOST_AUTOMATIC_STEPS = 1000;
  private static final int STEPS_PER_CHECK = 5;
  private static final int LEAST_PATIENCE = 10;
  private static final double SMALLEST_GAIN = 5e-4;

  private static final int FEWEST_HELD_OUT = 20;
  private static final int MOST_HELD_OUT = 5000;
  private static final int LARGE_GRAPH_EDGES = 20 * MOST_HELD_OUT;
  private static final int STEPS_WHERE_TOO_SMALL_TO_TELL = 20;
  private static final int STEPS_TO_TAKE_IN_HELD_OUT = 5;

  private static final long NANOS_PER_REPORT = 100_000_000;

  private final Job job;
  private final Graph graph;
  private final int steps;
  private final @Nullable LinkSplit split;

  /**
   * How a training went.
   *
   * @param steps those that shaped the result
   * @param heldOutAuc the best link AUC on the held-out edges, NaN where none were
   * @param loss per edge, at the last step
   * @param secondsPerStep the median on the whole graph
   */
  public record Outcome(int steps, double heldOutAuc, double loss, double secondsPerStep) {
    /** As a model keeps them. */
    public Map<String, Number> facts() {
      Map<String, Number> facts = new LinkedHashMap<>();
      facts.put("steps", steps);
      facts.put("loss", loss);
      if (!Double.isNaN(heldOutAuc)) {
        facts.put("held-out AUC", 100 * heldOutAuc);
      }
      return facts;
    }
  }

  /** How the search for when to stop stands. Its numbers are in one array, for checkpoints. */
  private static final class Search {
    private final double[] numbers = {0, Double.NEGATIVE_INFINITY, 0};

    int bestStep() {
      return (int) numbers[0];
    }

    double bestAuc() {
      return numbers[1];
    }

    int checkedStep() {
      return (int) numbers[2];
    }

    /** A slow climb needs more patience than a quick one. */
    int lastStep() {
      return Math.min(bestStep() + Math.max(LEAST_PATIENCE, bestStep() / 4), MOST_AUTOMATIC_STEPS);
    }

    boolean isOver() {
      return checkedStep() >= lastStep();
    }

    void check(int step, double auc) {
      numbers[2] = step;
      if (auc > bestAuc() + SMALLEST_GAIN) {
        numbers[0] = step;
        numbers[1] = auc;
      }
    }
  }

  public Trainer(Job job, Graph graph, int steps) {
    this.job = job;
    this.graph = graph;
    this.steps = steps == AUTOMATIC ? STEPS_WHERE_TOO_SMALL_TO_TELL : steps;
    split = steps == AUTOMATIC ? holdOut(graph, job) : null;
  }

  /**
   * Trains one learner, and frees all that it made.
   *
   * @param start makes a learner whose starting weights know only the given graph
   * @param vectors where every such learner keeps its vectors
   */
  public Outcome train(String name, Function<Graph, Learner> start, Matrix vectors) {
    return train(
        name,
        start,
        heldOut ->
            Statistics.cosines(
                job.backend(), vectors, heldOut.test().left(), heldOut.test().right()));
  }

  /**
   * The same for learners whose vectors cost too much to keep up to date at every step.
   *
   * @param scores of a split's test pairs, from the weights as they are and its training edges
   */
  public Outcome train(
      String name, Function<Graph, Learner> start, Function<LinkSplit, float[]> scores) {
    Backend ops = job.backend();
    job.progress().stage(name + ": starting");
    if (split == null) {
      try (Scope _ = ops.scope()) {
        return finish(name, start.apply(graph), 0, steps, Double.NaN);
      }
    }
    Search search = new Search();
    job.checkpoints().keep(name + " search", search.numbers);
    boolean goesOn = graph.edgeCount() >= LARGE_GRAPH_EDGES;
    if (goesOn || !search.isOver()) {
      try (Scope _ = ops.scope()) {
        Learner learner = start.apply(split.train());
        if (!search.isOver()) {
          search(name, learner, split, scores, search);
        }
        if (goesOn) {
          // The search's indices are dead. Uncollected, they would add to the peak that comes now.
          System.gc();
          return finish(
              name, learner, search.checkedStep(), STEPS_TO_TAKE_IN_HELD_OUT, search.bestAuc());
        }
      }
    }
    try (Scope _ = ops.scope()) {
      return finish(name, start.apply(graph), 0, search.bestStep(), search.bestAuc());
    }
  }

  private static @Nullable LinkSplit holdOut(Graph graph, Job job) {
    LinkSplit split =
        LinkSplit.of(
            graph, pairs -> Math.min(pairs / 10, MOST_HELD_OUT), job.seed().child("held out"));
    return split.holdsOut(FEWEST_HELD_OUT) ? split : null;
  }

  private void search(
      String name,
      Learner learner,
      LinkSplit heldOut,
      Function<LinkSplit, float[]> scores,
      Search search) {
    try (Scope _ = job.backend().scope()) {
      Run run = new Run(name + ": finding when to stop", learner, heldOut.train(), 0);
      while (!search.isOver()) {
        run.advance(STEPS_PER_CHECK - run.taken % STEPS_PER_CHECK, search.lastStep());
        search.check(run.taken, heldOut.test().auc(scores.apply(heldOut)));
      }
    }
  }

  private Outcome finish(String name, Learner learner, int stepsSoFar, int more, double auc) {
    Run run = new Run(name + ": training on all edges", learner, graph, stepsSoFar);
    run.advance(more - run.taken, more);
    return new Outcome(stepsSoFar + more, auc, run.report(more), run.medianSeconds());
  }

  /** Steps on one graph, timed and reported. */
  private final class Run {
    private final Steps work;
    private final Checkpoints.Loop loop;
    private final int edges;
    private final double[] recentSeconds = new double[101];
    private int taken;
    private int timed;
    private long reportedAt = System.nanoTime();

    Run(String stage, Learner learner, Graph on, int stepsBefore) {
      job.progress().stage(stage);
      Learner.State state = learner.state();
      loop = job.checkpoints().loop(stage, job.backend(), state::matrices);
      taken = loop.done();
      for (int step = 0; loop.isResumed() && step < stepsBefore + taken; step++) {
        state.clock().tick();
      }
      work = learner.on(on);
      edges = on.edges().entries();
    }

    void advance(int count, int lastStep) {
      for (int i = 0; i < count; i++) {
        loop.reach(taken);
        long start = System.nanoTime();
        work.step().run();
        job.backend().synchronize();
        long now = System.nanoTime();
        recentSeconds[timed++ % recentSeconds.length] = (now - start) / 1e9;
        taken++;
        if (Progress.isOnCurve(taken)) {
          job.progress().loss(taken, loss());
        }
        if (now - reportedAt > NANOS_PER_REPORT) {
          reportedAt = now;
          report(Math.max(taken, lastStep));
        }
      }
    }

    /** Per edge. */
    double loss() {
      double loss = work.loss().getAsDouble() / Math.max(1, edges);
      WeftException.require(
          Double.isFinite(loss), "training diverged by step %d; lower --learning-rate", taken);
      return loss;
    }

    /** Returns the loss. */
    double report(int lastStep) {
      double loss = loss();
      double seconds = medianSeconds();
      job.progress()
          .report(
              new Progress.Report(
                  taken, lastStep, "edges", edges / seconds, loss, (lastStep - taken) * seconds));
      return loss;
    }

    double medianSeconds() {
      double[] sorted = Arrays.copyOf(recentSeconds, Math.min(timed, recentSeconds.length));
      Arrays.sort(sorted);
      return sorted[sorted.length / 2];
    }
  }
}
