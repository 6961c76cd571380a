package weft.core;

import java.util.Arrays;

/** The area under the ROC curve. */
public final class Auc {
  private Auc() {}

  /**
   * The chance that a positive outscores a negative, a tie counting half; NaN if either kind is
   * missing. Sorts both arrays.
   */
  public static double of(float[] positives, float[] negatives) {
    Arrays.sort(positives);
    Arrays.sort(negatives);
    double wins = 0;
    int below = 0;
    int notAbove = 0;
    for (float score : positives) {
      while (below < negatives.length && negatives[below] < score) {
        below++;
      }
      while (notAbove < negatives.length && negatives[notAbove] <= score) {
        notAbove++;
      }
      wins += (below + (double) notAbove) / 2;
    }
    return wins / ((double) positives.length * negatives.length);
  }
}
