package weft.network;

import java.util.Arrays;
import weft.core.Csr;

/**
 * A network in figures. Degrees and components ignore direction.
 *
 * @param edges an undirected one counted once
 * @param degreeHistogram the nodes of degree 0, 1, 2 to 3, 4 to 7 and so on
 * @param components connected ones; an isolated node is one
 * @param texts the nodes that have a word of the vocabulary
 * @param textLengths of those nodes, in words of the vocabulary
 * @param features the columns of ready features, or 0
 */
public record Summary(
    int nodes,
    int edges,
    boolean directed,
    Quantiles degrees,
    int[] degreeHistogram,
    int components,
    int largestComponent,
    int isolated,
    int vocabulary,
    int texts,
    Quantiles textLengths,
    int features) {

  /** By nearest rank; all zero where there are no values. */
  public record Quantiles(int least, int median, int p90, int p99, int most, double mean) {
    static Quantiles of(int[] values) {
      int[] sorted = values.length == 0 ? new int[1] : values.clone();
      Arrays.sort(sorted);
      return new Quantiles(
          sorted[0],
          at(sorted, 50),
          at(sorted, 90),
          at(sorted, 99),
          at(sorted, 100),
          Arrays.stream(sorted).average().orElseThrow());
    }

    private static int at(int[] sorted, long percent) {
      return sorted[(int) Math.ceilDiv(percent * sorted.length, 100) - 1];
    }
  }

  public static Summary of(Network network) {
    Csr neighbours = network.graph().neighbours();
    int[] degrees = new int[network.nodes()];
    Arrays.setAll(degrees, neighbours::length);
    Quantiles spread = Quantiles.of(degrees);
    int[] histogram = new int[bin(spread.most) + 1];
    for (int degree : degrees) {
      histogram[bin(degree)]++;
    }
    int[] lengths = new int[network.nodes()];
    Arrays.setAll(lengths, network.corpus()::length);
    lengths = Arrays.stream(lengths).filter(length -> length > 0).toArray();
    int[] sizes = componentSizes(neighbours);
    Features features = network.content().features();
    return new Summary(
        network.nodes(),
        network.graph().edgeCount(),
        network.graph().directed(),
        spread,
        histogram,
        sizes.length,
        Arrays.stream(sizes).max().orElse(0),
        histogram[0],
        network.corpus().words().size(),
        lengths.length,
        Quantiles.of(lengths),
        features == null ? 0 : features.columns());
  }

  private static int bin(int degree) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(degree);
  }

  private static int[] componentSizes(Csr neighbours) {
    boolean[] seen = new boolean[neighbours.rows()];
    int[] queue = new int[seen.length];
    int[] sizes = new int[seen.length];
    int found = 0;
    for (int root = 0; root < seen.length; root++) {
      if (seen[root]) {
        continue;
      }
      seen[root] = true;
      queue[0] = root;
      int size = 1;
      for (int head = 0; head < size; head++) {
        for (int at = neighbours.start(queue[head]); at < neighbours.end(queue[head]); at++) {
          int other = neighbours.indices()[at];
          if (!seen[other]) {
            seen[other] = true;
            queue[size++] = other;
          }
        }
      }
      sizes[found++] = size;
    }
    return Arrays.copyOf(sizes, found);
  }
}
