package weft.evaluate;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;

/**
 * Turns a {@link NodeClassifier}'s log-odds z into chances that hold on nodes it did not learn
 * from. They are the softmax of scale z where classes exclude each other, or else σ(scale z +
 * shift).
 */
public record Calibration(boolean exclusive, double scale, double shift) {
  /** Only a node's likeliest classes are ranked; the chances of the others count for nothing. */
  public static final int RANKED = 128;

  private static final int FOLDS = 5;
  private static final int ENOUGH_NODES = 2000;

  /** Even labels that the vectors know nothing of must not turn the ranking round. */
  private static final double LEAST_SCALE = 0.01;

  /** A held-out node's falling log-odds, and which of them belong to its own classes. */
  private record Example(float[] logOdds, boolean[] right) {}

  /** Holds out one fifth of the nodes after another, until it has enough of them. */
  public static Calibration fit(
      Table vectors, Csr classes, int[] nodes, boolean exclusive, Job job) {
    int[] order = job.seed().child("folds").permutation(nodes.length);
    int size = Math.min(ENOUGH_NODES, Math.ceilDiv(nodes.length, FOLDS));
    List<Example> examples = new ArrayList<>();
    for (int first = 0; first < Math.min(nodes.length, ENOUGH_NODES); first += size) {
      int from = first;
      IntStream inside = IntStream.range(from, Math.min(nodes.length, from + size));
      IntStream outside =
          IntStream.range(0, nodes.length).filter(i -> i < from || i >= from + size);
      int[] held = inside.map(i -> nodes[order[i]]).toArray();
      int[] rest = outside.map(i -> nodes[order[i]]).sorted().toArray();
      addExamples(vectors, classes, rest, held, examples, job);
    }
    // No curvature is known yet, but it grows with the examples.
    Lbfgs search =
        new Lbfgs(
            new double[] {1, 0},
            gradient -> Arrays.stream(gradient).map(g -> g / (1 + examples.size())).toArray());
    while (!search.isDone()) {
      new Calibration(exclusive, search.trial()[0], search.trial()[1]).report(examples, search);
    }
    return new Calibration(exclusive, Math.max(LEAST_SCALE, search.best()[0]), search.best()[1]);
  }

  /** The chances of one node's classes, from all its ranked log-odds. */
  public double[] chances(float[] logOdds) {
    double[] chances = new double[logOdds.length];
    if (!exclusive) {
      Arrays.setAll(chances, i -> 1 / (1 + Math.exp(-scale * logOdds[i] - shift)));
      return chances;
    }
    double top = Math.max(scale * logOdds[0], scale * logOdds[logOdds.length - 1]);
    double total = 0;
    for (int i = 0; i < chances.length; i++) {
      chances[i] = Math.exp(scale * logOdds[i] - top);
      total += chances[i];
    }
    for (int i = 0; i < chances.length; i++) {
      chances[i] /= total;
    }
    return chances;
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
    double loss = 1 + ((scale - 1) * (scale - 1) + shift * shift) / 2;
    double[] gradient = {scale - 1, shift};
    for (Example example : examples) {
      double[] chances = chances(example.logOdds);
      boolean found = false;
      for (int i = 0; i < chances.length; i++) {
        // An exclusive class that is not ranked at all counts as the last.
        boolean right = example.right[i] || (exclusive && !found && i == chances.length - 1);
        found |= right;
        double error = chances[i] - (right ? 1 : 0);
        gradient[0] += error * example.logOdds[i];
        gradient[1] += exclusive ? 0 : error;
        loss -= right ? Math.log(chances[i]) : exclusive ? 0 : Math.log1p(-chances[i]);
      }
    }
    search.report(loss, gradient);
  }
}
