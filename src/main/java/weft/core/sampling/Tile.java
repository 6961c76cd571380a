package weft.core.sampling;

/**
 * The unit of an update: some consecutive places of a sequence as inputs, and all the places that
 * they pair with as targets. Each row is then fetched once for many pairs.
 *
 * @param first the place of the first input
 * @param from the place of the first target
 * @param window zero where input i pairs with target i alone
 */
public record Tile(int first, int inputs, int from, int targets, int window) {
  public static final int INPUTS = 8;

  /** The tiles of a sequence. One of a single place has no pair, and so no tile. */
  public static int count(int length, int window) {
    return window == 0 ? 1 : length < 2 ? 0 : Math.ceilDiv(length, INPUTS);
  }

  public static Tile of(int index, int length, int window) {
    if (window == 0) {
      return new Tile(0, INPUTS, INPUTS, INPUTS, 0);
    }
    int first = index * INPUTS;
    int from = Math.max(0, first - window);
    int to = Math.min(length, first + INPUTS + window);
    return new Tile(first, Math.min(INPUTS, length - first), from, to - from, window);
  }

  /**
   * How much a pair counts. word2vec shortens its window at random, and so takes a pair with this
   * chance: the weight gives the same mean without the noise.
   */
  public float weight(int input, int target) {
    if (window == 0) {
      return input == target ? 1 : 0;
    }
    int distance = Math.abs(first + input - from - target);
    return distance == 0 || input >= inputs
        ? 0
        : (float) Math.max(0, window + 1 - distance) / window;
  }
}
