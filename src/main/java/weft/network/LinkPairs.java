package weft.network;

import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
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
    int[] kept = placesAmong(nodes);
    return new LinkPairs(
        Arrays.stream(kept).map(pair -> left[pair]).toArray(),
        Arrays.stream(kept).map(pair -> right[pair]).toArray(),
        (int) Arrays.stream(kept).filter(pair -> pair < links).count());
  }

  /** Where those pairs stand, in rising order. */
  public int[] placesAmong(IntPredicate nodes) {
    return IntStream.range(0, count())
        .filter(pair -> nodes.test(left[pair]) && nodes.test(right[pair]))
        .toArray();
  }
}
