package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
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

/** Every method gives one finite vector per node, whatever the network's shape. */
class AwkwardNetworksTest {
  private static final int NODES = 24;

  @AutoClose private final Cpu cpu = new Cpu(1);

  static Stream<Named<Network>> shapes() {
    Graph usual = Planted.links(NODES, 0.9);
    Graph none = Networks.graph(NODES, false, (_, _) -> 0);
    Corpus texts = Planted.texts(NODES, 0.8, 2);
    Corpus noText = Corpus.withoutText(NODES);
    Table values = Planted.features(NODES, 1);
    Features sparse = new Features.Sparse(Dense.sparse(Dense.of(values)));
    return Stream.of(
        graph("one edge", 2, false, (_, _) -> 1),
        graph("one directed edge", 2, true, (u, _) -> u),
        graph("a single document", 1, false, (_, _) -> 0),
        graph("no edges", NODES, false, (_, _) -> 0),
        graph("mostly isolated", NODES, false, (u, v) -> u > 7 && v < 12 ? 1 : 0),
        graph("many components", NODES, false, (u, v) -> u / 2 == v / 2 ? 1 : 0),
        graph("sinks", NODES, true, (u, _) -> u < 6 ? 1 : 0),
        graph("bipartite", NODES, false, (u, v) -> (u + v) % 2),
        graph("complete", NODES, false, (_, _) -> 1),
        graph("extreme weights", 8, true, (u, v) -> Math.pow(1e10, (u + v) % 7 - 3)),
        shape("links alone", usual, noText, null),
        shape("some texts", usual, Planted.pick(texts, NODES, u -> u % 2 == 0 ? -1 : u), null),
        shape("one text", usual, Planted.pick(texts, NODES, u -> u == 3 ? u : -1), null),
        shape("identical texts", usual, Planted.pick(texts, NODES, _ -> 0), null),
        shape("one word", usual, Networks.corpus(NODES, 1, _ -> new int[1]), null),
        shape("dense features", usual, noText, new Features.Dense(values)),
        shape("zero features", usual, noText, new Features.Dense(Table.zeros(NODES, 3))),
        shape("sparse features without edges", none, noText, sparse),
        shape("text and dense features", usual, texts, new Features.Dense(values)),
        shape("text and sparse features", usual, texts, sparse));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("shapes")
  void runOnTheCpu(Network network) {
    assertRuns(network, cpu.job(1), 1, 2, 3, 10);
  }

  @Test
  void runWithFarMoreDimensionsThanNodes() {
    Network network = Networks.of(Planted.links(NODES, 0.9), Planted.texts(NODES, 0.8, 2));
    assertRuns(network, cpu.job(1), 101);
  }

  @Test
  void runAtTheWidthOfASentenceEncoder() {
    Graph pair = Networks.graph(2, false, (_, _) -> 1);
    assertRuns(Networks.of(pair, Planted.texts(2, 0.8, 2)), cpu.job(1), 768);
  }

  @ParameterizedTest
  @ValueSource(strings = {"lsa", "laplacian", "grarep"})
  void dimensionsPastTheRankAreZeros(String name) {
    Network network = Networks.of(Networks.graph(3, false, (_, _) -> 1), Planted.texts(3, 0.8, 2));
    Table vectors = Recipes.method(Methods.named(name), 100).fit(network, cpu.job(1)).vectors();
    // GraRep has that rank for each of its four lengths of walk.
    assertThat(IntStream.range(0, 100).filter(column -> vectors.get(0, column) != 0).count())
        .isBetween(1L, name.equals("grarep") ? 12L : 3L);
  }

  /** A table of all pairs of these nodes would have over 2^32 values. */
  @ParameterizedTest
  @CsvSource({"node2vec, p, 0.25", "node2vec, q, 4", "tadw, content-rank, 4"})
  void aHubTakesNoRoomForEachPairOfItsNeighbours(String name, String setting, String value) {
    int nodes = 70_000;
    GraphBuilder star = new GraphBuilder(false);
    IntStream.range(1, nodes).forEach(leaf -> star.add(0, leaf));
    Map<String, String> given = new HashMap<>(Map.of("dim", "4", setting, value));
    given.putAll(name.equals("tadw") ? Map.of() : Map.of("walks", "1", "length", "6"));
    Method method = Methods.named(name).method(given);
    Corpus texts = Networks.corpus(nodes, 8, node -> new int[] {node % 8, node % 5});
    Embedding model = method.fit(Networks.of(star.build(nodes), texts), cpu.job(1));
    assertSound(method, model.vectors(), nodes, 4);
  }

  @Tag("cuda")
  @Test
  void theSmallestRunOnACard() {
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      shapes()
          .map(Named::getPayload)
          .filter(network -> network.nodes() <= 2)
          .forEach(network -> assertRuns(network, job, 3));
    }
  }

  @ParameterizedTest
  @CsvSource({"true, 1e30", "true, 1e-30", "false, 1e30", "false, 1e-30"})
  void theUnitOfFeaturesDoesNotMatter(boolean sparse, double scale) {
    Network plain = withFeatures(sparse, 1);
    for (Recipe recipe : Methods.ALL) {
      if (Recipes.suits(recipe, plain)) {
        Method method = Recipes.brief(recipe, 4);
        Table expected = method.fit(plain, cpu.job(1)).vectors();
        Table actual = method.fit(withFeatures(sparse, scale), cpu.job(1)).vectors();
        assertThat(
                Dense.relativeError(
                    Planted.scores(actual, actual), Planted.scores(expected, expected)))
            .as(recipe.name())
            .isLessThan(1e-2);
      }
    }
  }

  private static Network withFeatures(boolean sparse, double scale) {
    Table values = Planted.features(NODES, scale);
    return Planted.of(
        Planted.links(NODES, 0.9),
        Corpus.withoutText(NODES),
        sparse ? new Features.Sparse(Dense.sparse(Dense.of(values))) : new Features.Dense(values));
  }

  private static Named<Network> graph(
      String name, int nodes, boolean directed, Table.Values weights) {
    return shape(
        name, Networks.graph(nodes, directed, weights), Planted.texts(nodes, 0.8, 2), null);
  }

  private static Named<Network> shape(
      String name, Graph graph, Corpus corpus, @Nullable Features features) {
    return Named.of(name, Planted.of(graph, corpus, features));
  }

  /** The network's own nodes also come back as newcomers, linked as they were. */
  private static void assertRuns(Network network, Job job, int... dims) {
    Newcomers again = new Newcomers(network.ids(), network.content(), network.graph().neighbours());
    for (Recipe recipe : Methods.ALL) {
      for (int dim : Recipes.suits(recipe, network) ? dims : new int[0]) {
        Method method = Recipes.brief(recipe, dim);
        Embedding model = method.fit(network, job);
        assertSound(method, model.vectors(), network.nodes(), dim);
        if (method instanceof Method.Inductive inductive) {
          assertSound(method, inductive.embed(model, again, job), network.nodes(), dim);
        }
      }
    }
  }

  private static void assertSound(Method method, Table vectors, int nodes, int dim) {
    assertThat(vectors.rows()).as("%s", method).isEqualTo(nodes);
    assertThat(vectors.columns()).as("%s", method).isEqualTo(dim);
    assertThat(Arrays.stream(Dense.of(vectors)).mapToDouble(row -> Dense.dot(row, row)))
        .as("%s", method)
        .allMatch(Double::isFinite);
  }
}
