package weft.testing;

import java.util.Arrays;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.core.Table;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Graph;
import weft.network.Network;

/** Networks in which node {@code i} belongs to community {@code i % COMMUNITIES}. */
public final class Planted {
  public static final int COMMUNITIES = 4;

  private static final int WORDS_EACH = 15;

  private Planted() {}

  public static int community(int node) {
    return node % COMMUNITIES;
  }

  /** About eight edges a node, of which the share {@code signal} ignore other communities. */
  public static Graph links(int nodes, double signal) {
    Random random = new Random(1);
    return Networks.graph(
        nodes,
        false,
        (u, v) -> {
          double inside = community(u) == community(v) ? signal * COMMUNITIES : 0;
          return random.nextDouble() < 8 * (inside + 1 - signal) / nodes ? 1 : 0;
        });
  }

  /** Twelve words a node, of which the share {@code signal} are drawn from its community's. */
  public static Corpus texts(int nodes, double signal, long seed) {
    Random random = new Random(seed);
    IntUnaryOperator word =
        node ->
            COMMUNITIES * random.nextInt(WORDS_EACH)
                + (random.nextDouble() < signal ? community(node) : random.nextInt(COMMUNITIES));
    return Networks.corpus(
        nodes,
        COMMUNITIES * WORDS_EACH,
        node -> IntStream.generate(() -> word.applyAsInt(node)).limit(12).toArray());
  }

  /** Six values of either sign for each node. */
  public static Table features(int nodes, double scale) {
    Random random = new Random(3);
    return Table.of(
        nodes,
        6,
        (node, column) ->
            scale * (random.nextGaussian(0, 0.2) - (column == community(node) ? 1 : 0)));
  }

  /** The same vocabulary; document i is the original's {@code source(i)}, or empty for -1. */
  public static Corpus pick(Corpus corpus, int documents, IntUnaryOperator source) {
    return Networks.corpus(
        documents,
        corpus.words().size(),
        node -> {
          int from = source.applyAsInt(node);
          return from < 0
              ? new int[0]
              : Arrays.copyOfRange(
                  corpus.tokens(), corpus.offsets()[from], corpus.offsets()[from + 1]);
        });
  }

  public static Network of(Graph graph, Corpus corpus, @Nullable Features features) {
    return new Network(Networks.of(graph, corpus).ids(), graph, new Content(corpus, features));
  }

  /** The dot product of each row of {@code left} with each of {@code right}. */
  public static double[][] scores(Table left, Table right) {
    double[][] others = Dense.of(right);
    return Arrays.stream(Dense.of(left))
        .map(row -> Arrays.stream(others).mapToDouble(other -> Dense.dot(row, other)).toArray())
        .toArray(double[][]::new);
  }

  /** The share of the queries that score highest, in sum, with their own community's other rows. */
  public static double recovered(Table queries, Table known) {
    double[][] scores = scores(queries, known);
    double right = 0;
    for (int node = 0; node < scores.length; node++) {
      double[] sums = new double[COMMUNITIES];
      for (int other = 0; other < known.rows(); other++) {
        sums[community(other)] += other == node ? 0 : scores[node][other];
      }
      double own = sums[community(node)];
      right += Arrays.stream(sums).filter(sum -> sum < own).count() == COMMUNITIES - 1 ? 1 : 0;
    }
    return right / scores.length;
  }
}
