package weft.method.encoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.Progress;
import weft.method.Recipe;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class EncoderMethodsTest {
  static final List<Recipe> BOTH = List.of(Idne.RECIPE, GvnrT.RECIPE);

  @AutoClose private final Cpu cpu = new Cpu(2);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5})
  void partnersFollowPathsOfOneAndTwoLinks(int seed) {
    int nodes = 14;
    int draws = 1000;
    Csr links = Networks.random(nodes, false, 0.05 * seed, new Random(seed)).edges();
    double[][] a = Dense.of(links.withUnitMean());
    Table paths =
        Table.of(
            nodes,
            nodes,
            (i, j) -> links.length(i) == 0 && i == j ? 1 : a[i][j] + Dense.dot(a[i], a[j]));
    double[][] expected = Dense.of(Dense.sparse(Dense.of(paths)).withUnitSums());
    double[][] drawn = Dense.of(Partners.of(links, draws, Seed.of(seed), cpu.workers));
    for (int node = 0; node < nodes; node++) {
      double tolerance = (1.0 + links.length(node)) / draws;
      assertThat(drawn[node]).containsExactly(expected[node], within(tolerance));
    }
  }

  @Test
  void aHubAddsNoMorePartnersThanAnyNode() {
    int nodes = 100_000;
    GraphBuilder star = new GraphBuilder(false);
    IntStream.range(1, nodes).forEach(leaf -> star.add(0, leaf, 1));
    Csr partners = Partners.of(star.build(nodes).edges(), 4, Seed.of(1), cpu.workers);
    assertThat(partners.entries()).isBetween(nodes, 4 * nodes);
    assertThat(partners.rowSums()).containsOnly(1);
  }

  /** With a word of its own for each node and links at random, only a leak could predict them. */
  @ParameterizedTest
  @FieldSource("BOTH")
  void heldOutLinksStayUnknown(Recipe recipe) {
    Graph graph = Networks.random(400, false, 0.02, new Random(1));
    Embedding model = recipe.method(Map.of("dim", "64")).fit(withOwnWords(graph), cpu.job(1));
    assertThat(model.fact("held-out AUC").doubleValue()).isLessThan(60);
    double[][] x = Dense.of(model.vectors());
    Csr edges = graph.edges();
    Csr scores = edges.map((u, v, _) -> Dense.dot(x[u], x[v]));
    assertThat(IntStream.range(0, edges.rows()).mapToDouble(scores::rowSum).sum() / edges.entries())
        .as("the known links' mean score")
        .isGreaterThan(0.1);
  }

  @ParameterizedTest
  @FieldSource("BOTH")
  void heavyEdgesEndUpCloserThanLightOnes(Recipe recipe) {
    GraphBuilder ring = new GraphBuilder(false);
    IntStream.range(0, 40).forEach(u -> ring.add(u, (u + 1) % 40, u % 2 == 0 ? 20 : 1));
    Method method = recipe.method(Map.of("dim", "32", "steps", "60"));
    double[][] x = Dense.of(method.fit(withOwnWords(ring.build(40)), cpu.job(1)).vectors());
    double[] closeness = new double[2];
    IntStream.range(0, 40).forEach(u -> closeness[u % 2] += Dense.dot(x[u], x[(u + 1) % 40]) / 20);
    assertThat(closeness[0]).isGreaterThan(closeness[1] + 0.1);
  }

  @ParameterizedTest
  @FieldSource("BOTH")
  void aNodeWithoutTextFollowsItsLinks(Recipe recipe) {
    Corpus some = Planted.pick(Planted.texts(200, 0.8, 2), 200, node -> node % 3 == 0 ? -1 : node);
    Network network = Networks.of(Planted.links(200, 0.9), some);
    Table vectors = recipe.method(Map.of("dim", "16")).fit(network, cpu.job(1)).vectors();
    assertThat(Planted.recovered(vectors, vectors)).isGreaterThan(0.93);
  }

  @ParameterizedTest
  @FieldSource("BOTH")
  void aNodeWithoutLinksIsWhereItsTextWouldBeEmbedded(Recipe recipe) {
    Graph graph = Networks.graph(30, false, (u, v) -> u > 0 && (v - u) % 4 == 0 ? 1 : 0);
    Network network = Networks.of(graph, Planted.texts(30, 0.8, 2));
    Method.Inductive method = (Method.Inductive) recipe.method(Map.of("dim", "9", "steps", "5"));
    Embedding model = method.fit(network, cpu.job(1));
    Newcomers again =
        new Newcomers(network.ids(), network.content(), graph.edges().filter((_, _) -> false));
    double[] trained = Dense.of(model.vectors())[0];
    assertThat(Dense.of(method.embed(model, again, cpu.job(1)))[0])
        .containsExactly(trained, within(1e-5));
    assertThat(Dense.dot(trained, trained)).isCloseTo(1, within(1e-5));
  }

  @Tag("cuda")
  @ParameterizedTest
  @FieldSource("BOTH")
  void aCardAgreesWithTheCpuOnTextBesideFeatures(Recipe recipe) {
    Network network =
        Planted.of(
            Planted.links(24, 0.9),
            Planted.texts(24, 0.8, 2),
            new Features.Dense(Planted.features(24, 1)));
    Method method = recipe.method(Map.of("dim", "6", "steps", "4"));
    try (Backend card = Cards.open(Cards.first())) {
      Table onCard =
          method.fit(network, new Job(card, cpu.workers, Seed.of(1), Progress.SILENT)).vectors();
      Table onCpu = method.fit(network, cpu.job(1)).vectors();
      assertThat(Dense.relativeError(Dense.of(onCard), Dense.of(onCpu))).isLessThan(5e-3);
    }
  }

  private static Network withOwnWords(Graph graph) {
    return Networks.of(
        graph, Networks.corpus(graph.nodes(), graph.nodes(), node -> new int[] {node}));
  }
}
