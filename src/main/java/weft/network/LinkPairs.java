package weft.network;

import java.util.Arrays;
import java.util.function.IntPredicate;
import weft.core.Auc;

/** Pairs of nodes to score: the first {@code links} are held-out edges, the rest are not edges. */
public record LinkPairs(int[] left, int[] right, int links) {
  public int count() {
    return left.length;
  }

  /** How well scores, one for each pair, tell the links from the rest. */
  public double auc(float[] scores) {
    return Auc.of(Arrays.copyOf(scores, links), Arrays.copyOfRange(scores, links, count()));
  }

  /** The same over some of the pairs, given in rising order. */
  public double auc(float[] scores, int[] some) {
    float[] picked = new float[some.length];
    int pickedLinks = 0;
    for (int i = 0; i < some.length; i++) {
      picked[i] = scores[some[i]];
      pickedLinks += some[i] < links ? 1 : 0;
    }
    return Auc.of(
        Arrays.copyOf(picked, pickedLinks), Arrays.copyOfRange(picked, pickedLinks, some.length));
  }

  /** The pairs whose ends both pass. */
  public LinkPairs among(IntPredicate nodes) {
    int[] keptLeft = new int[count()];
    int[] keptRight = new int[count()];
    int kept = 0;
    int keptLinks = 0;
    for (int pair = 0; pair < count(); pair++) {
      if (nodes.test(left[pair]) && nodes.test(right[pair])) {
        keptLeft[kept] = left[pair];
        keptRight[kept++] = right[pair];
        keptLinks += pair < links ? 1 : 0;
      }
    }
    return new LinkPairs(Arrays.copyOf(keptLeft, kept), Arrays.copyOf(keptRight, kept), keptLinks);
  }
}
