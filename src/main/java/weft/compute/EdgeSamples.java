package weft.compute;

import weft.core.Csr;
import weft.core.Seed;
import weft.core.WeftException;

/**
 * Directed edges and their noise, laid out so that a node can list every pair that it is part of
 * without a sort or a scatter.
 *
 * <p>Two rings face each other, each with one seat per edge. The first seats every edge's source.
 * The second is shuffled and seats nodes in proportion to their noise mass. A step draws one random
 * turn per negative, and the edge in seat e takes as its negative the node in noise seat e + turn.
 * So each edge meets each noise seat equally often, and turning back finds a noise seat's edge.
 *
 * @param links both directions' weights added up, since an edge pulls both its ends alike
 * @param ring node and weight bits of each seat, the edges' ring first. A pair of seats weighs the
 *     product of theirs; a noise seat's weight undoes the rounding of its node's seat count.
 * @param seatOffsets node i sits in {@code seats[seatOffsets[i]]} up to {@code seatOffsets[i + 1]}
 */
public record EdgeSamples(Csr links, int[] ring, int[] seatOffsets, int[] seats, int negatives) {
  /** The most negatives per edge: one turn for each lane of a warp. */
  public static final int MOST_NEGATIVES = 32;

  private static final int MOST_EDGES = Csr.MOST_ENTRIES / 4;

  /**
   * Lays out the entries of {@code edges}, whose rows must be sorted.
   *
   * @param noise each node's mass, positive only where the node has an edge going out
   */
  public static EdgeSamples of(Csr edges, double[] noise, int negatives, Seed seed) {
    Shapes.require(negatives >= 1 && negatives <= MOST_NEGATIVES, "negatives out of range");
    int count = edges.entries();
    WeftException.require(
        count <= MOST_EDGES, "%,d directed edges are past the limit of %,d", count, MOST_EDGES);
    double[] fairSeats = scaledToSum(noise, count);
    int[] noiseSeats = apportion(fairSeats, count);
    int[] shuffled = seed.permutation(count);
    int[] ring = new int[4 * count];
    int[] seats = new int[2 * count];
    int[] seatOffsets = new int[edges.rows() + 1];
    int seated = 0;
    int drawn = 0;
    for (int node = 0; node < edges.rows(); node++) {
      for (int edge = edges.start(node); edge < edges.end(node); edge++) {
        seats[seated++] = seat(ring, edge, node, edges.values()[edge]);
      }
      for (int i = 0; i < noiseSeats[node]; i++) {
        float weight = (float) (fairSeats[node] / noiseSeats[node]);
        seats[seated++] = seat(ring, count + shuffled[drawn++], node, weight);
      }
      seatOffsets[node + 1] = seated;
    }
    return new EdgeSamples(
        edges.merge(edges.transpose(), Double::sum), ring, seatOffsets, seats, negatives);
  }

  public int nodes() {
    return links.rows();
  }

  public int edges() {
    return seats.length / 2;
  }

  public int node(int seat) {
    return ring[2 * seat];
  }

  public float weight(int seat) {
    return Float.intBitsToFloat(ring[2 * seat + 1]);
  }

  /** How far the rings are turned for one negative of one step. */
  public int turn(Seed seed, int step, int negative) {
    return seed.below((long) step * negatives + negative, edges());
  }

  /** Splits each node's pairs: its links first, then {@link #negatives} for each of its seats. */
  public RowPieces pieces(int shortestPiece) {
    return RowPieces.of(
        nodes(),
        _ -> 0,
        node ->
            Math.toIntExact(
                links.length(node)
                    + (long) negatives * (seatOffsets[node + 1] - seatOffsets[node])),
        shortestPiece);
  }

  /** The loss, given that of each piece: both ends of a pair have counted it. */
  public static double totalLoss(float[] pieceLosses) {
    double sum = 0;
    for (float loss : pieceLosses) {
      sum += loss;
    }
    return sum / 2;
  }

  private static int seat(int[] ring, int seat, int node, float weight) {
    ring[2 * seat] = node;
    ring[2 * seat + 1] = Float.floatToRawIntBits(weight);
    return seat;
  }

  private static double[] scaledToSum(double[] masses, int sum) {
    double total = 0;
    for (double mass : masses) {
      total += mass;
    }
    double[] scaled = new double[masses.length];
    for (int i = 0; i < masses.length && total > 0; i++) {
      scaled[i] = masses[i] / total * sum;
    }
    return scaled;
  }

  /** Whole seats near the fair ones, {@code total} in all, and at least one for any mass. */
  private static int[] apportion(double[] fair, int total) {
    int[] seats = new int[fair.length];
    double[] wanted = new double[fair.length];
    int spare = total;
    int largest = 0;
    for (int node = 0; node < fair.length; node++) {
      seats[node] = fair[node] > 0 ? 1 : 0;
      spare -= seats[node];
      wanted[node] = Math.max(0, fair[node] - 1);
      largest = fair[node] > fair[largest] ? node : largest;
    }
    Shapes.require(spare >= 0, "more nodes with noise than edges");
    double[] extra = scaledToSum(wanted, spare);
    double due = 0;
    int given = 0;
    for (int node = 0; node < fair.length; node++) {
      due += extra[node];
      int more = Math.min(spare, (int) due) - given;
      seats[node] += more;
      given += more;
    }
    if (given < spare) {
      seats[largest] += spare - given;
    }
    return seats;
  }
}
