package weft.network;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Seed;
import weft.testing.Dense;
import weft.testing.Networks;

class LinkSplitTest {
  @ParameterizedTest
  @CsvSource({
    "false, 0.05, 0.5",
    "false, 0.6, 0.1",
    "true, 0.05, 0.9",
    "true, 0.5, 0.5",
    "true, 0.2, 0",
    "true, 0.2, 1"
  })
  void aHeldOutPairLeavesInBothDirectionsAndAllElseStays(
      boolean directed, double chance, double share) {
    Graph graph = Networks.random(60, directed, chance, new Random(1));
    LinkSplit split = LinkSplit.of(graph, pairs -> (int) (share * pairs), Seed.of(2));
    LinkPairs test = split.test();
    double[][] linked = Dense.of(graph.neighbours());
    double[][] left = Dense.of(graph.edges());
    for (int pair = 0; pair < test.count(); pair++) {
      int u = test.left()[pair];
      int v = test.right()[pair];
      assertThat(u).isNotEqualTo(v);
      if (pair < test.links()) {
        assertThat(left[u][v] + left[v][u]).as("linked, and held out only once").isPositive();
        left[u][v] = 0;
        left[v][u] = 0;
      } else {
        assertThat(linked[u][v]).as("a stranger's link").isZero();
      }
    }
    assertThat(test.links()).isEqualTo((int) (share * graph.neighbours().entries() / 2));
    assertThat(test.count()).isBetween(4 * test.links(), 6 * test.links());
    assertThat(Dense.of(split.train().edges())).isDeepEqualTo(left);
    assertThat(split.train().directed()).isEqualTo(directed);
  }

  @Test
  void everyPairIsAsLikelyToBeHeldOutEitherWayRound() {
    Graph path = Networks.graph(9, true, (u, v) -> v == u + 1 ? 1 : 0);
    int[][] times = new int[2][8];
    for (int seed = 0; seed < 4000; seed++) {
      LinkPairs test = LinkSplit.of(path, _ -> 2, Seed.of(seed)).test();
      for (int pair = 0; pair < 2; pair++) {
        int u = test.left()[pair];
        int v = test.right()[pair];
        times[u < v ? 0 : 1][Math.min(u, v)]++;
      }
    }
    assertThat(Arrays.stream(times).flatMapToInt(Arrays::stream))
        .allMatch(n -> Math.abs(n - 500) < 100);
  }

  @Test
  void aCompleteGraphHasNoStrangers() {
    LinkPairs test =
        LinkSplit.of(Networks.graph(30, false, (_, _) -> 1), _ -> 100, Seed.of(1)).test();
    assertThat(test.count()).isEqualTo(test.links()).isEqualTo(100);
  }

  @Test
  void seenPairsHaveATrainingEdgeAtBothEndsInEitherDirection() {
    Graph train = Networks.graph(4, true, (u, v) -> u == 0 && v < 3 ? 1 : 0);
    LinkPairs test = new LinkPairs(new int[] {3, 1, 0, 2}, new int[] {1, 2, 3, 1}, 2);
    assertThat(new LinkSplit(train, test).seen())
        .usingRecursiveComparison()
        .isEqualTo(new LinkPairs(new int[] {1, 2}, new int[] {2, 1}, 1));
    assertThat(test.auc(new float[] {4, 2, 3, 1})).isEqualTo(0.75);
  }
}
