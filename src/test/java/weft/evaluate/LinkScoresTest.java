package weft.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.method.search.Similarity;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.LinkPairs;
import weft.network.LinkSplit;
import weft.network.Network;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

class LinkScoresTest {
  private static final int NODES = 200;
  private static final Network PLANTED =
      Planted.of(Planted.links(NODES, 1), Planted.texts(NODES, 0.9, 1), null);

  @AutoClose private final Cpu cpu = new Cpu(2);

  private static Method giving(Table vectors) {
    return (_, _) -> new Embedding(vectors, Map.of(), Map.of());
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4, 100_000})
  void averagePrecisionIsTheMeanPrecisionAtEachLink(int levels) {
    Random random = new Random(levels);
    float[] scores = Table.of(1, 3000, (_, _) -> random.nextInt(levels)).toArray();
    int links = 500;
    double expected = 0;
    for (float bar : Arrays.copyOf(scores, links)) {
      int[] passed = IntStream.range(0, scores.length).filter(i -> scores[i] >= bar).toArray();
      expected += (double) Arrays.stream(passed).filter(i -> i < links).count() / passed.length;
    }
    Separation separation = new Separation(scores, links);
    assertThat(separation.averagePrecision()).isCloseTo(expected / links, within(1e-12));

    Scores.Curve roc = separation.roc();
    assertThat(roc.x()).isSorted().startsWith(0).endsWith(1).hasSizeLessThan(210);
    double area = 0;
    for (int i = 1; i < roc.x().length; i++) {
      area += (roc.x()[i] - roc.x()[i - 1]) * (roc.y()[i] + roc.y()[i - 1]) / 2;
    }
    assertThat(area).isCloseTo(separation.auc(), within(0.002));
    assertThat(separation.precisionRecall().y()).endsWith(1.0 / 6);
  }

  @Test
  void aRankCountsTheUnlinkedNodesThatScoreAtLeastAsHigh() {
    Random random = new Random(1);
    Table distinct = Table.of(40, 37, (_, _) -> random.nextGaussian());
    Table vectors = distinct.select(IntStream.range(0, NODES).map(node -> node % 40).toArray());
    LinkSplit split = LinkSplit.of(PLANTED.graph(), _ -> 100, Seed.of(1));
    LinkPairs test = split.test();
    Csr all = PLANTED.graph().edges();
    double[][] scores = Planted.scores(vectors, vectors);
    int[] expected = new int[test.links()];
    for (int link = 0; link < expected.length; link++) {
      int u = test.left()[link];
      expected[link] = 1;
      for (int w = 0; w < NODES; w++) {
        boolean ahead = scores[u][w] >= scores[u][test.right()[link]];
        expected[link] += ahead && w != u && all.find(u, w) < 0 ? 1 : 0;
      }
    }
    LinkRanks ranks =
        LinkRanks.of(cpu.ops, cpu.ops.upload(vectors), split.train().edges(), test, Seed.of(1));
    assertThat(ranks.ranks()).containsExactlyInAnyOrder(expected);
    LinkRanks some = new LinkRanks(new int[] {1, 2, 4, 4});
    assertThat(List.of(some.hits(2), some.meanReciprocal())).containsExactly(0.5, 0.5);
  }

  @ParameterizedTest
  @ValueSource(doubles = {0, 0.1})
  void equalVectorsScoreNoBetterThanChance(double value) {
    Table vectors = Table.of(NODES, 33, (_, _) -> value);
    Scores links = new LinkPrediction(0.5).score(giving(vectors), PLANTED, null, cpu.job(1));
    assertThat(List.of(links.get("AUC"), links.get("logistic AUC"))).containsOnly(0.5);
    assertThat(links.get("hits@100")).isZero();
    Network star = Networks.of(Networks.graph(NODES, false, (u, _) -> 1 - u), PLANTED.corpus());
    assertThat(new Reconstruction().score(vectors, star, null, cpu.job(1)).get("precision@edges"))
        .isLessThan(0.1);
  }

  @ParameterizedTest
  @ValueSource(doubles = {1e-4, 1e4})
  void theClassifierLearnsWhichColumnsMatterAtAnyScale(double scale) {
    Random random = new Random(1);
    Table vectors =
        Table.of(
            NODES,
            12,
            (node, c) ->
                scale * (c > 3 ? 2 * random.nextGaussian() : c == Planted.community(node) ? 1 : 0));
    Scores scores = new LinkPrediction(0.7).score(giving(vectors), PLANTED, null, cpu.job(1));
    assertThat(scores.get("AUC")).isLessThan(0.6);
    assertThat(scores.get("logistic AUC")).isGreaterThan(0.85);
  }

  @Test
  void cosinesIgnoreLengths() {
    Table plain = Planted.features(NODES, 1);
    Table stretched = Table.of(NODES, 6, (node, c) -> plain.get(node, c) * (1 << (node % 7)));
    LinkPrediction task = new LinkPrediction(0.7, Similarity.COSINE);
    assertThat(task.score(giving(stretched), PLANTED, null, cpu.job(1)).values())
        .isEqualTo(task.score(giving(plain), PLANTED, null, cpu.job(1)).values());
  }

  @Test
  void heldOutNodesAreLinkedByTheirTextAlone() {
    Method method = Methods.named("lsa").method(Map.of("dim", "4"));
    InductiveLinks task = new InductiveLinks(0.5);
    assertThat(task.score(method, PLANTED, null, cpu.job(1)).get("AUC")).isGreaterThan(0.8);
    Network noise = Networks.of(PLANTED.graph(), Planted.texts(NODES, 0, 1));
    assertThat(task.score(method, noise, null, cpu.job(1)).get("AUC")).isBetween(0.42, 0.58);
    assertThatThrownBy(() -> new InductiveLinks(0.995).score(method, PLANTED, null, cpu.job(1)))
        .hasMessageContaining("lower --train-share");
    assertThatThrownBy(() -> task.score(giving(Table.zeros(1, 1)), PLANTED, null, cpu.job(1)))
        .hasMessageContaining("cannot embed new nodes");
  }

  @Test
  void reconstructionCountsTheEdgesAmongTheBestPairs() {
    Table vectors = Planted.features(NODES, 1);
    Csr edges = PLANTED.graph().edges();
    double[][] scores = Planted.scores(vectors, vectors);
    List<Boolean> linked =
        IntStream.range(0, NODES * NODES)
            .filter(at -> at / NODES < at % NODES)
            .boxed()
            .sorted(Comparator.comparingDouble(at -> -scores[at / NODES][at % NODES]))
            .map(at -> edges.find(at / NODES, at % NODES) >= 0)
            .toList();
    Scores result = new Reconstruction().score(vectors, PLANTED, null, cpu.job(1));
    Map<String, Integer> cuts =
        Map.of("precision@10", 10, "precision@100", 100, "precision@edges", edges.entries() / 2);
    assertThat(result.values().keySet()).isEqualTo(cuts.keySet());
    cuts.forEach(
        (name, k) ->
            assertThat(result.get(name))
                .isEqualTo((double) Collections.frequency(linked.subList(0, k), true) / k));
  }

  @Test
  void reconstructionSamplesTheNodesOfALargerNetwork() {
    Graph cliques = Networks.graph(NODES, true, (u, v) -> u < v && u % 4 == v % 4 ? 1 : 0);
    Table vectors = Table.of(NODES, 4, (node, column) -> node % 4 == column ? 1 : 0);
    Network network = Networks.of(cliques, Corpus.withoutText(NODES));
    Scores result =
        new Reconstruction(Similarity.DOT, 50).score(vectors, network, null, cpu.job(1));
    assertThat(result.counts().get("nodes")).isEqualTo(50);
    assertThat(result.counts().get("edges")).isBetween(280, 400);
    assertThat(result.values().values()).containsOnly(1.0);
  }
}
