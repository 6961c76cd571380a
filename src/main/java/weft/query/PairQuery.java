package weft.query;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import weft.method.Job;
import weft.method.PairWords;
import weft.query.Explanation.Side;
import weft.query.Explanation.Tie;

/** The words that tie two documents, however the method weighs them. */
final class PairQuery {
  private PairQuery() {}

  static Explanation.Pair of(
      Subject subject, PairWords method, int first, int second, int count, Job job) {
    Map<Integer, Float> left = byWord(method.wordsFacing(subject.model(), first, second, job));
    Map<Integer, Float> right = byWord(method.wordsFacing(subject.model(), second, first, job));
    return new Explanation.Pair(
        List.of(
            side(subject, first, left, right, count), side(subject, second, right, left, count)));
  }

  private static Map<Integer, Float> byWord(PairWords.Weighted text) {
    Map<Integer, Float> sums = new TreeMap<>();
    for (int at = 0; at < text.words().length; at++) {
      sums.merge(text.words()[at], text.weights()[at], Float::sum);
    }
    return sums;
  }

  private static Side side(
      Subject subject, int node, Map<Integer, Float> own, Map<Integer, Float> other, int count) {
    return new Side(
        subject.ids().get(node),
        own.entrySet().stream()
            .map(
                e ->
                    new Tie(
                        subject.words().get(e.getKey()),
                        e.getValue(),
                        other.containsKey(e.getKey())))
            .filter(tie -> tie.weight() > 0)
            .sorted(Comparator.comparingDouble(Tie::weight).reversed())
            .limit(count)
            .toList());
  }
}
