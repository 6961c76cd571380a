package weft.network;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.network.Summary.Quantiles;
import weft.testing.Networks;

class SummaryTest {
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void describesAStarAPairAndALoner(boolean directed) {
    Graph graph =
        Networks.graph(8, directed, (u, v) -> (v == 4 && u < 4) || (u == 5 && v == 6) ? 1 : 0);
    Summary summary = Summary.of(Networks.of(graph, Networks.corpus(8, 3, i -> new int[i / 2])));
    assertThat(summary)
        .usingRecursiveComparison()
        .isEqualTo(
            new Summary(
                8,
                5,
                directed,
                new Quantiles(0, 1, 4, 4, 4, 1.25),
                new int[] {1, 6, 0, 1},
                3,
                5,
                1,
                3,
                6,
                new Quantiles(1, 2, 3, 3, 3, 2),
                0));
  }
}
