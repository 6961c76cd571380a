package weft.network;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Seed;
import weft.core.Table;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class SampleTest {
  private static final int NODES = 300;

  @ParameterizedTest
  @CsvSource({"false, 0.03, 100", "true, 0.03, 299", "false, 0, 50", "true, 0.5, 2"})
  void isTheNetworkAmongSomeOfItsNodes(boolean directed, double chance, int size) {
    Graph graph = Networks.random(NODES, directed, chance, new Random(1));
    Table values = Planted.features(NODES, 1);
    Corpus texts = Planted.texts(NODES, 0.5, 2);
    Network whole = Planted.of(graph, texts, new Features.Dense(values));
    Network sample = Sample.atMost(whole, size, Integer.MAX_VALUE, Seed.of(1));

    int[] members = sample.ids().stream().mapToInt(whole.ids()::indexOf).toArray();
    assertThat(members).doesNotHaveDuplicates().hasSizeBetween(size - 1, size);
    int count = members.length;
    double[][] edges = Dense.of(graph.edges());
    assertThat(sample.graph().directed()).isEqualTo(directed);
    assertThat(Dense.of(sample.graph().edges()))
        .isDeepEqualTo(Dense.of(Table.of(count, count, (u, v) -> edges[members[u]][members[v]])));
    assertThat(sample.corpus().tokens())
        .isEqualTo(Planted.pick(texts, count, node -> members[node]).tokens());
    assertThat(((Features.Dense) requireNonNull(sample.content().features())).values().toArray())
        .isEqualTo(Table.of(count, 6, (u, column) -> values.get(members[u], column)).toArray());
  }

  @Test
  void keepsMoreEdgesThanScatteredNodesWouldYetHeedsTheLimit() {
    Network whole = Networks.of(Networks.planted(2000, 100));
    int edges = whole.graph().edgeCount();
    assertThat(Sample.atMost(whole, 2000, edges, Seed.of(1))).isSameAs(whole);
    assertThat(Sample.atMost(whole, 2000, edges / 10, Seed.of(1)).graph().edgeCount())
        .isBetween(3 * edges / 100, 2 * edges / 10);
  }
}
