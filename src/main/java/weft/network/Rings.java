package weft.network;

/**
 * Lays ranked items on a circle, so that "an item about this popular, near this angle" takes
 * constant time to find. The first 8 items are spread evenly round it, then the next 16, the next
 * 32, and so on. An angle is a fraction of a turn.
 */
record Rings(int items) {
  static final int FIRST_RING = 8;

  double angle(int item) {
    return (item - ringStart(item) + 0.5) / ringSize(item);
  }

  /** The item on the same ring as {@code peer} that lies {@code steps} places from the angle. */
  int near(int peer, double angle, double steps) {
    int size = ringSize(peer);
    return ringStart(peer) + Math.floorMod((int) Math.floor(angle * size + steps), size);
  }

  static int ringStart(int item) {
    return Integer.highestOneBit(item + FIRST_RING) - FIRST_RING;
  }

  private int ringSize(int item) {
    int start = ringStart(item);
    return Math.min(start + FIRST_RING, items - start);
  }
}
