package weft.method.attention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Seed;
import weft.core.Table;
import weft.evaluate.LinkPrediction;
import weft.method.Embedding;
import weft.method.Method.Pairwise;
import weft.method.Method.Pairwise.Reading;
import weft.method.catalog.Methods;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** What is particular to cane and matan. The catalogue's tests cover their vectors and embed. */
class PairMethodsTest {
  private static final int NODES = 120;
  private static final Network NETWORK =
      Networks.of(Planted.links(NODES, 0.95), Planted.texts(NODES, 0.8, 2));

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @ValueSource(strings = {"cane", "matan"})
  void linkEvaluationUsesThePairScores(String name) {
    Pairwise method = method(name, Map.of("dim", "16", "steps", "5"));
    LinkSplit split =
        LinkSplit.of(
            NETWORK.graph(), pairs -> pairs - (int) (0.7 * pairs), Seed.of(1).child("test"));
    Embedding model = method.fit(NETWORK.withGraph(split.train()), cpu.job(1));
    LinkPairs test = split.test();
    assertThat(new LinkPrediction(0.7).score(method, NETWORK, null, cpu.job(1)).get("AUC"))
        .isEqualTo(test.auc(method.score(model, test.left(), test.right(), cpu.job(1))))
        .isGreaterThan(0.75);
  }

  @ParameterizedTest
  @ValueSource(strings = {"cane", "matan"})
  void aScoreDependsOnNeitherItsOrderNorTheOtherPairs(String name) {
    Pairwise method = method(name, Map.of("dim", "9", "steps", "8"));
    Embedding model = method.fit(NETWORK, cpu.job(1));
    int[] left = IntStream.range(0, 70_000).map(pair -> pair % NODES).toArray();
    int[] right = IntStream.range(0, left.length).map(pair -> pair / 7 % NODES).toArray();
    float[] scores = method.score(model, left, right, cpu.job(1));
    for (int pair : new int[] {1, 500, left.length - 1}) {
      assertThat(method.score(model, new int[] {right[pair]}, new int[] {left[pair]}, cpu.job(1)))
          .containsExactly(new float[] {scores[pair]}, within(1e-5f));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cane", "matan"})
  void aMixedTextIsReadForWhatItSharesWithTheOther(String name) {
    // Node 0 has node 4's words, from its own community, and then node 1's, from another.
    Corpus pure = Planted.texts(NODES, 1, 2);
    int[] mixed = IntStream.concat(words(pure, 4), words(pure, 1)).toArray();
    Corpus texts =
        Networks.corpus(NODES, pure.words().size(), u -> u == 0 ? mixed : words(pure, u).toArray());
    Pairwise method = method(name, Map.of("dim", "8", "steps", "3"));
    Embedding model = method.fit(Networks.of(NETWORK.graph(), texts), cpu.job(1));
    for (int other : new int[] {8, 5}) {
      Reading reading = method.read(model, 0, other, cpu.job(1));
      assertThat(reading.left().words()).isEqualTo(mixed);
      assertThat(reading.right().words()).isEqualTo(words(pure, other).toArray());
      double[] shares = new double[Planted.COMMUNITIES];
      for (int word = 0; word < mixed.length; word++) {
        shares[Planted.community(mixed[word])] += reading.left().weights()[word];
      }
      assertThat(Arrays.stream(shares).sum()).isCloseTo(1, within(1e-5));
      assertThat(shares[Planted.community(other)]).isGreaterThan(0.55);
    }
  }

  @Test
  void caneLearnsTheCommunitiesFromARandomStart() {
    Map<String, String> given =
        Map.of("dim", "16", "start", "random", "steps", "60", "learning-rate", "0.03");
    Table vectors = method("cane", given).fit(NETWORK, cpu.job(1)).vectors();
    Table text = Table.of(NODES, 8, (node, column) -> vectors.get(node, 8 + column));
    assertThat(Planted.recovered(text, text)).isGreaterThan(0.9);
  }

  @Test
  void matanReadsOnlyTheFirstWordsThatHaveGivenVectors() {
    Corpus texts = NETWORK.corpus();
    Table given =
        Table.of(texts.words().size(), 4, (w, c) -> w >= 8 && Planted.community(w) == c ? 1 : 0);
    Network network = new Network(NETWORK.ids(), NETWORK.graph(), new Content(texts, null, given));
    Pairwise matan = method("matan", Map.of("dim", "4", "steps", "3", "text-length", "7"));
    Embedding model = matan.fit(network, cpu.job(1));
    assertThat(Planted.recovered(model.vectors(), model.vectors())).isGreaterThan(0.9);
    for (int node = 0; node < 10; node++) {
      assertThat(matan.read(model, node, 0, cpu.job(1)).left().words())
          .isEqualTo(words(texts, node).filter(word -> word >= 8).limit(7).toArray());
    }
  }

  @Test
  void edgesAreDrawnByWeightAndNoiseAvoidsTheirEnds() {
    Graph graph = Networks.graph(12, true, (u, v) -> u < 11 ? (u + 2 * v) % 4 : 0);
    double[] noise = new double[graph.nodes()];
    Arrays.fill(noise, 1);
    EdgeDraws draws = EdgeDraws.of(graph, graph.edges(), noise);
    assertThat(draws.count()).isLessThan(graph.edgeCount());
    int steps = 2000;
    double share = Arrays.stream(graph.edges().rowSums()).sum() / steps / draws.count();
    double[][] drawn = new double[12][12];
    int clashes = 0;
    for (int step = 0; step < steps; step++) {
      int[] sides = draws.draw(Seed.of(step));
      for (int at = 0; at < sides.length; at += EdgeDraws.SIDES) {
        drawn[sides[at]][sides[at + 1]] += share;
        clashes += sides[at + 3] == sides[at] || sides[at + 3] == sides[at + 1] ? 1 : 0;
      }
    }
    assertThat(Dense.relativeError(drawn, Dense.of(graph.edges()))).isLessThan(0.03);
    assertThat(clashes).isLessThan(3);
  }

  private static Pairwise method(String name, Map<String, String> given) {
    return (Pairwise) Methods.named(name).method(given);
  }

  private static IntStream words(Corpus corpus, int text) {
    return Arrays.stream(corpus.tokens(), corpus.offsets()[text], corpus.offsets()[text + 1]);
  }
}
