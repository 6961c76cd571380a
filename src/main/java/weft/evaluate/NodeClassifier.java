package weft.evaluate;

import static weft.core.WeftException.require;

import java.util.function.IntPredicate;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Job;
import weft.network.Labels;

/**
 * {@link Logistic} regression on nodes' vectors at unit length.
 *
 * @param mostLabels the most classes that a training node has
 */
public record NodeClassifier(Logistic model, int mostLabels) {
  public static final int MOST_CLASSES = 10_000;

  /** Refuses labels that are past the limits. */
  public static void check(Labels labels) {
    int classes = labels.classes().size();
    require(classes > 1, "there is one class only, and so nothing to tell apart");
    require(
        classes <= MOST_CLASSES, "%,d classes are past the limit of %,d", classes, MOST_CLASSES);
    int most = mostLabels(labels.ofNode());
    require(most <= Nearest.MOST, "a node has %,d labels; the limit is %d", most, Nearest.MOST);
  }

  /** Learns from the classes of some nodes. {@code classes} has a row for every vector. */
  public static NodeClassifier fit(Table vectors, Csr classes, int[] nodes, Job job) {
    try (Scope _ = job.backend().scope()) {
      Csr known = classes.select(nodes);
      Logistic model =
          Logistic.fit(
              new UnitRows(vectors, nodes).upload(job.backend()),
              known,
              Logistic.USUAL_PENALTY,
              job);
      return new NodeClassifier(model, mostLabels(known));
    }
  }

  /**
   * Hands over some nodes' {@code k} likeliest classes with their log-odds, a block at a time, with
   * the place of the block's first node.
   */
  public void rank(Table vectors, int[] nodes, int k, Job job, ObjIntConsumer<Nearest> use) {
    new UnitRows(vectors, nodes)
        .forBlocks(
            job.backend(),
            (block, first) -> use.accept(model.best(job.backend(), block, k), first));
  }

  /**
   * How many of its ranked classes a node gets when nobody says: the first, and each other that is
   * likelier than not, up to {@link #mostLabels}.
   */
  public int likelyCount(IntPredicate isLikely) {
    int count = 1;
    while (count < mostLabels && isLikely.test(count)) {
      count++;
    }
    return count;
  }

  static int mostLabels(Csr classes) {
    return IntStream.range(0, classes.rows()).map(classes::length).max().orElse(0);
  }
}
