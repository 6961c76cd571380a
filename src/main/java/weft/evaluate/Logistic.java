package weft.evaluate;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Affine;
import weft.method.Job;

/**
 * One-versus-rest logistic regression, with an L2 penalty on all but the intercepts. Each class has
 * its own L-BFGS search, and they share their passes over the rows.
 *
 * @param weights a row for each class: its weights, and then its intercept
 */
public record Logistic(Table weights) {
  /** For rows of unit length. It is scikit-learn's C = 10. */
  public static final double USUAL_PENALTY = 0.1;

  /** The log-odds of a class that all rows have, or less that of one that none has. */
  private static final float CERTAIN = 30;

  private static final int CLASSES_AT_ONCE = 128;

  /**
   * Minimises each class's summed loss plus penalty ‖w‖² / 2.
   *
   * @param classes row i lists the classes of row i of {@code x}, each with the value 1. To tell
   *     two kinds apart, give it one column.
   */
  public static Logistic fit(Matrix x, Csr classes, double penalty, Job job) {
    Csr members = classes.transpose();
    Table weights = Table.zeros(members.rows(), x.columns() + 1);
    for (int label = 0; label < members.rows(); label++) {
      weights.set(label, x.columns(), members.length(label) == 0 ? -CERTAIN : CERTAIN);
    }
    int[] open =
        IntStream.range(0, members.rows())
            .filter(label -> members.length(label) > 0 && members.length(label) < x.rows())
            .toArray();
    for (int first = 0; first < open.length; first += CLASSES_AT_ONCE) {
      int[] group = Arrays.copyOfRange(open, first, Math.min(open.length, first + CLASSES_AT_ONCE));
      Lbfgs[] searches = minimise(x, members.select(group), penalty, job);
      for (int i = 0; i < group.length; i++) {
        for (int column = 0; column < weights.columns(); column++) {
          weights.set(group[i], column, (float) searches[i].best()[column]);
        }
      }
    }
    return new Logistic(weights);
  }

  /** Each row's {@code k} likeliest classes, with their log-odds. */
  public Nearest best(LinearAlgebra ops, Matrix x, int k) {
    return new Affine(weights).best(ops, x, k);
  }

  private static Lbfgs[] minimise(Matrix x, Csr members, double penalty, Job job) {
    try (Scope _ = job.backend().scope()) {
      LogisticLoss loss = new LogisticLoss(job.backend(), x, members, penalty);
      Lbfgs[] searches = new Lbfgs[members.rows()];
      Arrays.setAll(searches, loss::search);
      int[] open = IntStream.range(0, searches.length).toArray();
      for (int pass = 1; open.length > 0; pass++) {
        job.progress().round("fitting the classifier, pass " + pass);
        int[] labels = open;
        double[][] points = new double[labels.length][];
        Arrays.setAll(points, i -> searches[labels[i]].trial());
        LogisticLoss.Value[] values = loss.at(labels, points);
        job.workers()
            .forEach(
                labels.length,
                (i, _) -> searches[labels[i]].report(values[i].loss(), values[i].gradient()));
        open = Arrays.stream(labels).filter(label -> !searches[label].isDone()).toArray();
      }
      return searches;
    }
  }
}
