package weft.method.skipgram;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Matrix;
import weft.compute.SkipGramOps.Tables;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.WeftException;
import weft.core.sampling.Pairs;
import weft.core.sampling.Walks;
import weft.method.Recipe;
import weft.method.Settings;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class SkipGramMethodsTest {
  private static final int NODES = 120;

  @AutoClose private final Cpu cpu = new Cpu(3);

  static Stream<Named<Recipe>> recipes() {
    return Stream.of(NodeWalks.DEEPWALK, NodeWalks.NODE2VEC, Line.RECIPE, Gvnr.RECIPE)
        .map(recipe -> Named.of(recipe.name(), recipe));
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void findCommunitiesThatOnlyTheWeightsShow(Recipe recipe) {
    Table vectors =
        fit(recipe, Networks.graph(NODES, false, (u, v) -> together(u, v) ? 30 : 1), Map.of());
    assertThat(Planted.recovered(vectors, vectors)).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void placeDeadEndsAndLeaveLoneNodesAtZero(Recipe recipe) {
    Random random = new Random(1);
    Graph graph =
        Networks.graph(
            NODES + 1,
            true,
            (u, v) -> u < NODES / 2 && v < NODES && together(u, v) && random.nextBoolean() ? 1 : 0);
    Table vectors = fit(recipe, graph, Map.of());
    Table linked = Table.of(NODES, vectors.columns(), vectors::get);
    assertThat(Planted.recovered(linked, linked)).isGreaterThan(0.95);
    assertThat(Dense.of(vectors)[NODES]).containsOnly(0);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void findCommunitiesBesideAHubThatTakesMostSteps(Recipe recipe) {
    Graph graph =
        Networks.graph(NODES + 1, false, (u, v) -> v == NODES ? 30 : together(u, v) ? 1 : 0);
    Table vectors = fit(recipe, graph, Map.of());
    Table leaves = Table.of(NODES, vectors.columns(), vectors::get);
    assertThat(Planted.recovered(leaves, leaves)).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void findCommunitiesOnThreadsThatRace(Recipe recipe) {
    Table vectors = fit(recipe, Planted.links(1200, 0.9), Map.of("dim", "16"));
    assertThat(Planted.recovered(vectors, vectors)).isGreaterThan(0.95);
  }

  @Test
  void theFirstOrderJoinsLinkedNodesAndTheSecondThoseWithTheSameNeighbours() {
    Graph pairs = Networks.graph(NODES, false, (u, v) -> u / 2 == v / 2 ? 1 : 0);
    assertThat(scores(pairs, "first")[0][1]).isGreaterThan(0.9);
    Graph fans = Networks.graph(NODES, true, (u, v) -> v == u / 3 * 3 ? 1 : 0);
    double[][] second = scores(fans, "second");
    assertThat(second[1][2]).isGreaterThan(0.8).isGreaterThan(second[1][4] + 0.3);
  }

  @Test
  void wordsOfOneTopicComeOutAlike() {
    Corpus corpus = Planted.texts(400, 0.8, 2);
    Matrix out = cpu.ops.zeros(corpus.words().size(), 16);
    Word2Vec.of(new Settings(Word2Vec.SETTINGS, Map.of())).fit(corpus, cpu.job(1), out);
    Table words = cpu.ops.download(out);
    assertThat(Planted.recovered(words, words)).isEqualTo(1);
  }

  @Test
  void aRunThatDivergesSaysSo() {
    Pairs pairs = Pairs.labelled(Planted.links(NODES, 0.9).edges().map((_, _, _) -> 1e4));
    Matrix x = Vectors.start(cpu.ops, NODES, 8, Seed.of(1));
    Tables tables = new Tables(x, cpu.ops.zerosLike(x));
    assertThatThrownBy(
            () ->
                new Descent(1, 8, 0.02)
                    .run(pairs, 1000, even(NODES), tables, Seed.of(1), cpu.job(1)))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("--learning-rate");
  }

  /** The pairs beside the communities make tiles that repeat a row. */
  @ParameterizedTest
  @CsvSource({
    "1, negatives, 20",
    "1, window, 40",
    "1, pool, 2",
    "1, learning-rate, 1",
    "1e4, dim, 128",
    "1e9, dim, 128"
  })
  void deepWalkBearsHeavyEdgesAndLongSteps(double heaviest, String setting, String value) {
    Random random = new Random(1);
    Table.Values inside = (u, v) -> together(u, v) && random.nextDouble() < 0.2 ? 1 : 0;
    Graph graph =
        Networks.graph(
            3 * NODES,
            false,
            (u, v) -> v < NODES ? inside.at(u, v) : u / 2 != v / 2 ? 0 : u == NODES ? heaviest : 1);
    Table members =
        Table.of(NODES, 128, fit(NodeWalks.DEEPWALK, graph, Map.of(setting, value))::get);
    assertThat(Planted.recovered(members, members)).isGreaterThan(0.95);
    assertThat(Dense.scores(Dense.of(members))[0][1]).isLessThan(0.8);
  }

  @Test
  void textsThatRepeatOneWordDoNotUpsetTheOthers() {
    Corpus usual = Planted.texts(400, 0.8, 2);
    int words = usual.words().size();
    Corpus corpus =
        Networks.corpus(
            700,
            words + 300,
            text ->
                text < 400
                    ? usual.select(text).tokens()
                    : IntStream.generate(() -> words + text - 400).limit(60).toArray());
    Matrix out = cpu.ops.zeros(words + 300, 16);
    Word2Vec.of(new Settings(Word2Vec.SETTINGS, Map.of())).fit(corpus, cpu.job(1), out);
    // What they all share, against the other words, would drown their topics.
    Matrix centred = cpu.ops.zeros(words, 16);
    Vectors.merge(cpu.ops, new Tables(out.slice(0, words), centred), _ -> true);
    Table topical = cpu.ops.download(centred);
    assertThat(Planted.recovered(topical, topical)).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @MethodSource("recipes")
  void refuseAGraphWithoutEdges(Recipe recipe) {
    assertThatThrownBy(() -> fit(recipe, Networks.graph(2, false, (_, _) -> 0), Map.of()))
        .isInstanceOf(WeftException.class)
        .hasMessageEndingWith("needs at least one edge");
  }

  @Test
  void onlyHubsAreDamped() {
    GraphBuilder wheel = new GraphBuilder(false);
    for (int node = 1; node < 3000; node++) {
      wheel.add(0, node, 1);
      wheel.add(node, node % 2999 + 1, 1);
    }
    Walks walks = Walks.over(wheel.build(3000).edges(), 40, 5, Walks.Bias.NONE, Seed.of(1));
    Crowding crowding = Crowding.of(walks, 3_000_000, even(3000), 2, Seed.of(2));
    // A quarter of all steps are at the hub.
    assertThat(crowding.damping()[0] * crowding.inFlight() * 8 / 4).isCloseTo(2, within(0.2f));
    assertThat(Arrays.copyOfRange(crowding.damping(), 1, 3000)).containsOnly(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void meetingsAreThoseExpectedOfTheWalks(boolean directed) {
    int nodes = 12;
    Walking walking = new Walking(3000, directed ? 9 : 60, 4);
    Graph graph = Networks.random(nodes, directed, 0.3, new Random(4));
    double passes = walking.passes(walking.over(graph, Walks.Bias.NONE, Seed.of(1)), Seed.of(1));
    double[][] expected = expectedMeetings(Dense.of(graph.edges().withUnitSums()), walking, passes);
    Csr counts = new Cooccurrence(walking, 0).count(graph, Seed.of(1), cpu.workers);
    assertThat(Dense.relativeError(Dense.of(counts), expected)).isLessThan(0.03);

    double least = Arrays.stream(Dense.of(counts)[0]).max().orElseThrow() / 2;
    Csr thinned = new Cooccurrence(walking, least).count(graph, Seed.of(1), cpu.workers);
    assertThat(thinned.entries()).isBetween(1, counts.entries() - 1);
    assertThat(thinned.filter((_, entry) -> thinned.values()[entry] <= least).entries()).isZero();
  }

  private static double[][] expectedMeetings(double[][] p, Walking walking, double passes) {
    int nodes = p.length;
    double[][] meetings = new double[nodes][nodes];
    double[] here = new double[nodes];
    Arrays.fill(here, passes);
    for (int place = 0; place < walking.length(); place++, here = step(here, p)) {
      for (int i = 0; i < nodes; i++) {
        double[] later = new double[nodes];
        later[i] = here[i];
        for (int q = 1; q <= walking.window() && place + q < walking.length(); q++) {
          later = step(later, p);
          for (int j = 0; j < nodes; j++) {
            double count = later[j] * (walking.window() + 1 - q) / walking.window() / q;
            meetings[i][j] += count;
            meetings[j][i] += count;
          }
        }
      }
    }
    return meetings;
  }

  private static double[] step(double[] from, double[][] p) {
    double[] to = new double[from.length];
    for (int i = 0; i < from.length; i++) {
      for (int j = 0; j < from.length; j++) {
        to[j] += from[i] * p[i][j];
      }
    }
    return to;
  }

  private static double[] even(int rows) {
    return IntStream.range(0, rows).mapToDouble(_ -> 1).toArray();
  }

  private static boolean together(int u, int v) {
    return Planted.community(u) == Planted.community(v);
  }

  private double[][] scores(Graph graph, String order) {
    return Dense.scores(Dense.of(fit(Line.RECIPE, graph, Map.of("order", order))));
  }

  private Table fit(Recipe recipe, Graph graph, Map<String, String> settings) {
    return recipe
        .method(settings)
        .fit(Networks.of(graph, Corpus.withoutText(graph.nodes())), cpu.job(1))
        .vectors();
  }
}
