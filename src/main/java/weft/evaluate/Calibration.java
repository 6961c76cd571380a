package weft.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;

/**
 * Turns a {@link NodeClassifier}'s log-odds z into chances that hold on nodes it did not learn
 * from. Where classes exclude each other, they are the softmax of a z. Otherwise they are σ(a z +
 * b), and a node's likeliest class has an a and a b of its own, since every node has some label.
 */
public final class Calibration {
  /** Only a node's likeliest classes are ranked; the chances of the others count for nothing. */
  public static final int RANKED = 128;

  private static final int FOLDS = 5;
  private static final int ENOUGH_NODES = 2000;

  /** Even labels that the vectors know nothing of must not turn the ranking round. */
  private static final double LEAST_SCALE = 0.01;

  /** The a and b of the likeliest class, and of the others, that leave the odds as they are. */
  private static final double[] NEUTRAL = {1, 0, 1, 0};

  /** A held-out node's falling log-odds, and which of them belong to its own classes. */
  private record Example(float[] logOdds, boolean[] right) {}

  private final boolean exclusive;
  private final double[] point;

  private Calibration(boolean exclusive, double[] point) {
    this.exclusive = exclusive;
    this.point = point;
  }

  /**
   * Holds out one fifth of the nodes after another, until it has enough of them.
   *
   * @param rehearsal given if the chances are for nodes that were embedded from their content
   */
  public static Calibration fit(
      Table trained,
      Csr classes,
      int[] nodes,
      boolean exclusive,
      @Nullable Rehearsal rehearsal,
      Job job) {
    int[] order = job.seed().child("folds").permutation(nodes.length);
    int tested = Math.min(nodes.length, ENOUGH_NODES);
    Table vectors = trained;
    if (rehearsal != null && rehearsal.mostHeld() > 0) {
      tested = Math.min(tested, rehearsal.mostHeld());
      vectors =
          rehearsal.vectors(IntStream.range(0, tested).map(i -> nodes[order[i]]).toArray(), job);
    }
    int size = Math.min(ENOUGH_NODES, Math.ceilDiv(nodes.length, FOLDS));
    List<Example> examples = new ArrayList<>();
    for (int first = 0; first < tested; first += size) {
      int from = first;
      int to = Math.min(tested, from + size);
      IntStream inside = IntStream.range(from, to);
      IntStream outside = IntStream.range(0, nodes.length).filter(i -> i < from || i >= to);
      int[] held = inside.map(i -> nodes[order[i]]).toArray();
      int[] rest = outside.map(i -> nodes[order[i]]).sorted().toArray();
      addExamples(vectors, classes, rest, held, examples, job);
    }
    // No curvature is known yet, but it grows with the examples.
    Lbfgs search =
        new Lbfgs(
            NEUTRAL,
            gradient -> Arrays.stream(gradient).map(g -> g / (1 + examples.size())).toArray());
    while (!search.isDone()) {
      new Calibration(exclusive, search.trial()).report(examples, search);
    }
    double[] best = search.best().clone();
    best[0] = Math.max(LEAST_SCALE, best[0]);
    return new Calibration(exclusive, best);
  }

  /** The falling chances of one node's classes, from all its ranked log-odds. */
  public double[] chances(float[] logOdds) {
    double[] chances = fitted(logOdds);
    for (int rank = 1; rank < chances.length; rank++) {
      chances[rank] = Math.min(chances[rank], chances[rank - 1]);
    }
    return chances;
  }

  private double[] fitted(float[] logOdds) {
    double[] chances = new double[logOdds.length];
    if (!exclusive) {
      Arrays.setAll(
          chances, i -> 1 / (1 + Math.exp(-point[place(i)] * logOdds[i] - point[place(i) + 1])));
      return chances;
    }
    double top = Math.max(point[0] * logOdds[0], point[0] * logOdds[logOdds.length - 1]);
    double total = 0;
    for (int i = 0; i < chances.length; i++) {
      chances[i] = Math.exp(point[0] * logOdds[i] - top);
      total += chances[i];
    }
    for (int i = 0; i < chances.length; i++) {
      chances[i] /= total;
    }
    return chances;
  }

  /** Where a rank's a stands in the point. Its b follows. */
  private int place(int rank) {
    return exclusive || rank == 0 ? 0 : 2;
  }

  private static void addExamples(
      Table vectors, Csr classes, int[] rest, int[] held, List<Example> examples, Job job) {
    double[] members = classes.select(rest).columnSums();
    NodeClassifier.fit(vectors, classes, rest, job)
        .rank(
            vectors,
            held,
            RANKED,
            job,
            (ranked, first) -> {
              for (int at = 0, i = first; at < ranked.rows().length; at += ranked.k(), i++) {
                int node = held[i];
                // A class that this fold could not learn says nothing about the final model.
                if (IntStream.range(classes.start(node), classes.end(node))
                    .map(entry -> classes.indices()[entry])
                    .allMatch(label -> members[label] > 0)) {
                  boolean[] right = new boolean[ranked.k()];
                  for (int rank = 0; rank < right.length; rank++) {
                    right[rank] = classes.find(node, ranked.rows()[at + rank]) >= 0;
                  }
                  float[] logOdds = Arrays.copyOfRange(ranked.scores(), at, at + ranked.k());
                  examples.add(new Example(logOdds, right));
                }
              }
            });
  }

  /** The negative log-likelihood, with a prior that keeps a few examples from giving certainty. */
  private void report(List<Example> examples, Lbfgs search) {
    double[] gradient = new double[point.length];
    Arrays.setAll(gradient, i -> point[i] - NEUTRAL[i]);
    // The search's tolerance is relative, so the loss must stay away from zero.
    double loss = 1 + Arrays.stream(gradient).map(offset -> offset * offset / 2).sum();
    for (Example example : examples) {
      double[] chances = fitted(example.logOdds);
      boolean found = false;
      for (int i = 0; i < chances.length; i++) {
        // An exclusive class that is not ranked at all counts as the last.
        boolean right = example.right[i] || (exclusive && !found && i == chances.length - 1);
        found |= right;
        double error = chances[i] - (right ? 1 : 0);
        gradient[place(i)] += error * example.logOdds[i];
        gradient[place(i) + 1] += error;
        loss -= right ? Math.log(chances[i]) : exclusive ? 0 : Math.log1p(-chances[i]);
      }
    }
    search.report(loss, gradient);
  }
}
