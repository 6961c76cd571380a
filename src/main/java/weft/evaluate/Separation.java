package weft.evaluate;

import java.util.Arrays;
import java.util.stream.DoubleStream;
import weft.core.Auc;
import weft.evaluate.Scores.Curve;

/** How well scores tell links from other pairs. Equal scores pass a threshold together. */
final class Separation {
  /** A curve gets a point whenever it has moved this far. */
  private static final double STEP = 0.01;

  @FunctionalInterface
  private interface Threshold {
    /** Takes the numbers of links and of other pairs that pass, and of links that just did. */
    void at(int links, int others, int newLinks);
  }

  @FunctionalInterface
  private interface Axis {
    double at(int links, int others);
  }

  /** Both in rising order. */
  private final float[] links;

  private final float[] others;

  /** The first {@code linkCount} scores are those of links. */
  Separation(float[] scores, int linkCount) {
    links = Arrays.copyOf(scores, linkCount);
    others = Arrays.copyOfRange(scores, linkCount, scores.length);
    Arrays.sort(links);
    Arrays.sort(others);
  }

  double auc() {
    return Auc.of(links, others);
  }

  /** The mean over the links of the precision at their score. */
  double averagePrecision() {
    double[] sum = {0};
    sweep((passed, wrong, added) -> sum[0] += (double) added * passed / (passed + wrong));
    return sum[0] / links.length;
  }

  Curve roc() {
    return curve(
        "ROC",
        "false positive rate",
        "true positive rate",
        (_, wrong) -> (double) wrong / others.length,
        (passed, _) -> (double) passed / links.length);
  }

  Curve precisionRecall() {
    return curve(
        "precision-recall",
        "recall",
        "precision",
        (passed, _) -> (double) passed / links.length,
        (passed, wrong) -> passed + wrong == 0 ? 1 : (double) passed / (passed + wrong));
  }

  private Curve curve(String name, String xLabel, String yLabel, Axis x, Axis y) {
    DoubleStream.Builder xs = DoubleStream.builder().add(x.at(0, 0));
    DoubleStream.Builder ys = DoubleStream.builder().add(y.at(0, 0));
    double[] next = {0};
    sweep(
        (passed, wrong, _) -> {
          double way = (double) passed / links.length + (double) wrong / others.length;
          if (way >= next[0] || way == 2) {
            xs.add(x.at(passed, wrong));
            ys.add(y.at(passed, wrong));
            next[0] = way + STEP;
          }
        });
    return new Curve(name, xLabel, yLabel, xs.build().toArray(), ys.build().toArray());
  }

  /** Visits each distinct score, from the highest down. */
  private void sweep(Threshold visitor) {
    int link = links.length;
    int other = others.length;
    while (link > 0 || other > 0) {
      boolean linkIsNext = other == 0 || (link > 0 && links[link - 1] >= others[other - 1]);
      float score = linkIsNext ? links[link - 1] : others[other - 1];
      int before = link;
      link = below(links, link, score);
      other = below(others, other, score);
      visitor.at(links.length - link, others.length - other, before - link);
    }
  }

  private static int below(float[] sorted, int end, float score) {
    int count = end;
    while (count > 0 && sorted[count - 1] >= score) {
      count--;
    }
    return count;
  }
}
