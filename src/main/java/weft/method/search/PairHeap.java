package weft.method.search;

/** Keeps the best of the pairs that it is offered. Among equal scores, lower nodes come first. */
final class PairHeap {
  /** A binary heap with the worst pair at its root. */
  private final float[] scores;

  private final long[] pairs;
  private int size;

  PairHeap(int capacity) {
    scores = new float[capacity];
    pairs = new long[capacity];
  }

  /** The score that a pair must beat to be sure of a place. */
  float bar() {
    return size < scores.length ? Float.NEGATIVE_INFINITY : scores[0];
  }

  void offer(int left, int right, float score) {
    long pair = (long) left << Integer.SIZE | right;
    if (size < scores.length) {
      int place = size++;
      for (; place > 0 && isWorse(score, pair, (place - 1) / 2); place = (place - 1) / 2) {
        move((place - 1) / 2, place);
      }
      scores[place] = score;
      pairs[place] = pair;
    } else if (!isWorse(score, pair, 0)) {
      replaceWorst(score, pair);
    }
  }

  /** Empties the heap. */
  BestPairs sorted() {
    BestPairs best = new BestPairs(new int[size], new int[size], new float[size]);
    while (size > 0) {
      size--;
      best.left()[size] = (int) (pairs[0] >>> Integer.SIZE);
      best.right()[size] = (int) pairs[0];
      best.scores()[size] = scores[0];
      replaceWorst(scores[size], pairs[size]);
    }
    return best;
  }

  private void replaceWorst(float score, long pair) {
    int place = 0;
    while (place < size / 2) {
      int child = 2 * place + 1;
      child += child + 1 < size && isWorse(scores[child + 1], pairs[child + 1], child) ? 1 : 0;
      if (isWorse(score, pair, child)) {
        break;
      }
      move(child, place);
      place = child;
    }
    scores[place] = score;
    pairs[place] = pair;
  }

  private boolean isWorse(float score, long pair, int place) {
    return score < scores[place] || (score == scores[place] && pair > pairs[place]);
  }

  private void move(int from, int to) {
    scores[to] = scores[from];
    pairs[to] = pairs[from];
  }
}
