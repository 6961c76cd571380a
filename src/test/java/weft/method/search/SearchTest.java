package weft.method.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Table;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

class SearchTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  /** Whole numbers, so that scores are exact and often tied. A few long ones top most pairs. */
  private static Table vectors(int nodes, int spread) {
    Random random = new Random(nodes);
    return Table.of(
        nodes, 4, (node, _) -> random.nextInt(-spread, spread + 1) * (node % 700 == 9 ? 30 : 1));
  }

  /** Node 9 is linked to two thirds of the others. */
  private static Csr known(int nodes) {
    Random random = new Random(1);
    return Networks.graph(
            nodes, false, (u, v) -> random.nextDouble() < (u == 9 || v == 9 ? 0.67 : 0.01) ? 1 : 0)
        .edges();
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 128, 129, 300, Integer.MAX_VALUE})
  void bestRowsAreAStableSortOfThoseNotExcluded(int k) {
    Table vectors = vectors(600, 3);
    int[] nodes = {9, 0, 599, 9};
    Csr known = known(600);
    Matrix queries = cpu.ops.upload(vectors.select(nodes));
    Csr best =
        Search.best(
            cpu.ops, queries, cpu.ops.upload(vectors), k, Search.selfAndNeighbours(known, nodes));
    assertThat(
            Base.inParts(cpu.ops, vectors, Similarity.DOT, 250)
                .best(queries, k, Search.selfAndNeighbours(known, nodes)))
        .usingRecursiveComparison()
        .isEqualTo(best);
    double[][] scores = Planted.scores(vectors, vectors);
    for (int query = 0; query < nodes.length; query++) {
      int node = nodes[query];
      assertThat(Arrays.stream(best.indices(), best.start(query), best.end(query)).boxed().toList())
          .isEqualTo(
              IntStream.range(0, 600)
                  .filter(other -> other != node && known.find(node, other) < 0)
                  .boxed()
                  .sorted(Comparator.comparingDouble(other -> 0 - scores[node][other]))
                  .limit(k)
                  .toList());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "1, 9, 5",
    "2, 9, 5",
    "300, 9, 1",
    "300, 9, 1000000",
    "300, 0, 2000",
    "2200, 99, 40",
    "2200, 2, 9000"
  })
  void bestPairsHaveTheHighestScoresOfAllThatAreNotExcluded(int nodes, int spread, int k) {
    Table vectors = vectors(nodes, spread);
    Csr known = known(nodes);
    BestPairs best = BestPairs.of(vectors, Similarity.DOT, k, known, cpu.job(1));

    double[][] scores = Planted.scores(vectors, vectors);
    double[] all =
        IntStream.range(0, nodes * nodes)
            .filter(at -> at / nodes < at % nodes && known.find(at / nodes, at % nodes) < 0)
            .mapToDouble(at -> 0 - scores[at / nodes][at % nodes])
            .sorted()
            .limit(k)
            .toArray();
    assertThat(best.count()).isEqualTo(all.length);
    List<Integer> pairs = new ArrayList<>();
    for (int place = 0; place < all.length; place++) {
      int left = best.left()[place];
      int right = best.right()[place];
      boolean isRight =
          left < right
              && known.find(left, right) < 0
              && best.scores()[place] == scores[left][right]
              && best.scores()[place] == -all[place];
      assertThat(isRight).as("place %d", place).isTrue();
      pairs.add(left * nodes + right);
    }
    assertThat(pairs.stream().distinct().count()).isEqualTo(all.length);
  }
}
