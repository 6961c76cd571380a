package weft.method.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.compute.Backend;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.ContentGraph;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.Progress;
import weft.method.Recipe;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Features;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** What holds for any method on a network with clear communities. */
class EveryMethodTest {
  private static final String ALL = "weft.method.catalog.Recipes#all";
  private static final String INDUCTIVE = "weft.method.catalog.Recipes#inductive";
  private static final int NODES = 200;
  private static final int NEW = 40;
  private static final int DIM = 16;
  private static final double ROUNDING = 1e-2;
  private static final Network NETWORK = network(NODES);
  private static final Corpus NEW_TEXTS = Planted.texts(NEW, 0.8, 9);

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @MethodSource(ALL)
  void recoversCommunitiesFromWhateverItAccepts(Recipe recipe) {
    Corpus noText = Corpus.withoutText(NODES);
    Features features = new Features.Dense(Planted.features(NODES, 1));
    Graph fromTexts = ContentGraph.of(NETWORK.content(), 10, cpu.job(1));
    Map.of(
            "text and links", NETWORK,
            "links", Networks.of(NETWORK.graph(), noText),
            "text", NETWORK.withGraph(Networks.graph(NODES, false, (_, _) -> 0)),
            "text and its own graph", NETWORK.withGraph(fromTexts),
            "features and links", Planted.of(NETWORK.graph(), noText, features))
        .forEach(
            (name, network) -> {
              if (Recipes.suits(recipe, network)) {
                Table vectors = Recipes.method(recipe, DIM).fit(network, cpu.job(1)).vectors();
                assertThat(Planted.recovered(vectors, vectors)).as(name).isGreaterThan(0.9);
              }
            });
  }

  @ParameterizedTest
  @MethodSource(ALL)
  void givesTheSameBytesOnAnyThreadsThatDoNotRace(Recipe recipe) {
    Network network = Networks.of(Networks.planted(1500, 300));
    Method method = Recipes.brief(recipe, DIM);
    try (Cpu other = new Cpu(Recipes.isLockFree(recipe) ? 1 : 3)) {
      assertThat(method.fit(network, other.job(1)).vectors().toArray())
          .isEqualTo(method.fit(network, cpu.job(1)).vectors().toArray());
    }
  }

  @Tag("cuda")
  @ParameterizedTest
  @MethodSource(ALL)
  void scoresOnACardAsOnTheCpu(Recipe recipe) {
    Network network = network(NEW);
    Method method = Recipes.brief(recipe, 8);
    Embedding expected = method.fit(network, cpu.job(1));
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      // A card orders the steps within a skip-gram tile differently.
      double tolerance = Recipes.isLockFree(recipe) ? 5 * ROUNDING : ROUNDING;
      assertScoresAgree(method.fit(network, job).vectors(), expected.vectors(), tolerance);
      if (method instanceof Method.Inductive inductive) {
        Newcomers newcomers = newcomers(NEW, node -> node, network.graph().neighbours());
        assertScoresAgree(
            inductive.embed(expected, newcomers, job),
            inductive.embed(expected, newcomers, cpu.job(1)),
            ROUNDING);
      }
    }
  }

  /** Spare columns must not fill with rounding noise, which differs between devices. */
  @Tag("cuda")
  @ParameterizedTest
  @MethodSource("weft.method.catalog.Recipes#repeatable")
  void scoresOnACardAsOnTheCpuAboveTheRank(Recipe recipe) {
    Network network =
        Networks.of(Planted.links(24, 0.9), Planted.pick(NEW_TEXTS, 24, node -> node % 4));
    Method method = Recipes.brief(recipe, 20);
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      assertScoresAgree(
          method.fit(network, job).vectors(), method.fit(network, cpu.job(1)).vectors(), ROUNDING);
    }
  }

  @ParameterizedTest
  @MethodSource(INDUCTIVE)
  void placesNewcomersByWhatTheyBring(Recipe recipe) {
    Method.Inductive method = (Method.Inductive) Recipes.method(recipe, DIM);
    Embedding model = method.fit(NETWORK, cpu.job(1));
    Csr links = Dense.sparse(Dense.of(Table.of(NEW, NODES, (u, v) -> v % NEW == u ? 1 : 0)));
    Csr noLinks = links.filter((_, _) -> false);
    Function<Newcomers, Table> embed = newcomers -> method.embed(model, newcomers, cpu.job(1));
    if (recipe.needs() != Recipe.Needs.EDGES) {
      Table placed = embed.apply(newcomers(NEW, node -> node, noLinks));
      assertThat(Planted.recovered(placed, model.vectors())).as("by text").isGreaterThan(0.9);
    }
    if (recipe.needs() != Recipe.Needs.CONTENT) {
      Table placed = embed.apply(newcomers(NEW, _ -> -1, links));
      assertThat(Planted.recovered(placed, model.vectors())).as("by links").isGreaterThan(0.9);
    }

    // The last column may hold a popularity, which says nothing of likeness.
    for (double[] blank : Dense.of(embed.apply(newcomers(NEW, _ -> -1, noLinks)))) {
      assertThat(Arrays.copyOf(blank, DIM - 1))
          .as("with neither")
          .containsOnly(new double[] {0}, within(0.0));
    }

    double[][] together = Dense.of(embed.apply(newcomers(NEW, node -> node, links)));
    double[][] alone = Dense.of(embed.apply(newcomers(1, _ -> 7, links.select(new int[] {7}))));
    assertThat(alone[0]).as("alone").containsExactly(together[7], within(1e-5));
  }

  private static Network network(int nodes) {
    return Networks.of(Planted.links(nodes, 0.9), Planted.texts(nodes, 0.8, 2));
  }

  private static Newcomers newcomers(int count, IntUnaryOperator text, Csr links) {
    return new Newcomers(
        IntStream.range(0, count).mapToObj(node -> "new" + node).toList(),
        new Content(Planted.pick(NEW_TEXTS, count, text), null),
        links);
  }

  private static void assertScoresAgree(Table actual, Table expected, double tolerance) {
    assertThat(
            Dense.relativeError(Planted.scores(actual, actual), Planted.scores(expected, expected)))
        .isLessThan(tolerance);
  }
}
