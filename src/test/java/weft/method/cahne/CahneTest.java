package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weft.compute.Backend;
import weft.core.Seed;
import weft.evaluate.LinkPrediction;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Progress;
import weft.method.Trainer;
import weft.method.cahne.Cahne.Start;
import weft.method.cahne.Cahne.Variant;
import weft.network.Corpus;
import weft.network.Generator;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;
import weft.testing.Cahnes;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class CahneTest {
  private static final Generator PLANTED = Networks.planted(400, 200);
  private static final Network NETWORK = Networks.of(PLANTED);

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @EnumSource
  void recoversPlantedCommunitiesAndHeldOutLinks(Variant variant) {
    LinkPrediction.Outcome result =
        new LinkPrediction(0.8).run(Cahnes.of(variant, 32, Trainer.AUTOMATIC), NETWORK, cpu.job(1));
    double[][] x = Dense.of(result.vectors());
    long atHome =
        IntStream.range(0, x.length)
            .filter(node -> PLANTED.community(nearest(x, node)) == PLANTED.community(node))
            .count();
    assertThat(result.scores().counts().get("test edges")).isEqualTo(400);
    assertThat(result.scores().get("seen AUC")).isGreaterThan(0.9);
    assertThat((double) atHome / x.length).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @EnumSource
  void trainingLowersTheLossAndFromARandomStartRaisesTheAuc(Variant variant) {
    for (Start start : Start.values()) {
      Embedding early = Cahnes.of(variant, 32, 1, start).fit(NETWORK, cpu.job(1));
      Embedding late = Cahnes.of(variant, 32, 60, start).fit(NETWORK, cpu.job(1));
      for (String loss : losses(variant)) {
        assertThat(late.fact(loss).doubleValue())
            .as("%s from %s", loss, start)
            .isLessThan(0.998 * early.fact(loss).doubleValue());
      }
    }
    IntToDoubleFunction auc =
        steps ->
            new LinkPrediction(0.8)
                .score(Cahnes.of(variant, 32, steps, Start.RANDOM), NETWORK, null, cpu.job(1))
                .get("seen AUC");
    assertThat(auc.applyAsDouble(100)).isGreaterThan(auc.applyAsDouble(1) + 0.05);
  }

  @ParameterizedTest
  @EnumSource
  void heavyEdgesEndUpCloserThanLightOnes(Variant variant) {
    // A ring of 40 whose edges are heavy and light in turn.
    for (int heavy = 0; heavy < 2; heavy++) {
      int parity = heavy;
      GraphBuilder ring = new GraphBuilder(false);
      IntStream.range(0, 40).forEach(u -> ring.add(u, (u + 1) % 40, u % 2 == parity ? 20 : 1));
      double[][] x = fit(variant, ring.build(40));
      double[] closeness = new double[2];
      IntStream.range(0, 40)
          .forEach(u -> closeness[u % 2] += Dense.dot(x[u], x[(u + 1) % 40]) / 20);
      assertThat(closeness[heavy]).isGreaterThan(closeness[1 - heavy] + 0.1);
    }
  }

  @ParameterizedTest
  @EnumSource
  void directionMattersButListingBothWaysDoesNot(Variant variant) {
    Graph forward = Networks.random(40, true, 0.08, new Random(1));
    Graph backward = new Graph(forward.edges().transpose(), true);
    assertThat(Dense.relativeError(fit(variant, forward), fit(variant, backward)))
        .isGreaterThan(0.05);
    assertThat(fit(variant, new Graph(forward.neighbours(), true)))
        .isDeepEqualTo(fit(variant, new Graph(forward.neighbours(), false)));
  }

  @ParameterizedTest
  @EnumSource(names = {"PLAIN", "ATTENTION"})
  void aHalfThatKnowsNothingOfANodeIsZero(Variant variant) {
    // 0-1-2-3 is a path with text at 0 alone. 4 and 5 are linked texts; 6 has text, 7 nothing.
    Graph graph = Networks.graph(8, false, (u, v) -> v == u + 1 && u != 3 && u < 5 ? 1 : 0);
    Corpus corpus =
        Networks.corpus(
            8,
            5,
            node -> Set.of(0, 4, 5, 6).contains(node) ? new int[] {node % 5, 2, 3} : new int[0]);
    double[][] x =
        Dense.of(Cahnes.of(variant, 10, 5).fit(Networks.of(graph, corpus), cpu.job(1)).vectors());
    assertThat(lengths(x, 0, 5))
        .containsExactly(new double[] {0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0, 0}, within(1e-5));
    assertThat(lengths(x, 5, 10))
        .containsExactly(new double[] {1, 1, 1, 0, 1, 1, 1, 0}, within(1e-5));
  }

  @Test
  void needsAnEdgeAndUnlessStructuralAText() {
    Network mute = Networks.of(PLANTED.graph(), Corpus.withoutText(PLANTED.nodes()));
    Network apart = Networks.of(Networks.graph(3, false, (_, _) -> 0), Corpus.withoutText(3));
    Cahne structure = Cahnes.of(Variant.STRUCTURE, 4, 1);
    assertThat(structure.fit(mute, cpu.job(1)).vectors().rows()).isEqualTo(PLANTED.nodes());
    assertThatThrownBy(() -> structure.fit(apart, cpu.job(1))).hasMessageContaining("one edge");
    assertThatThrownBy(() -> Cahnes.of(Variant.PLAIN, 4, 1).fit(mute, cpu.job(1)))
        .hasMessageContaining("--docs");
  }

  /** The two vocabularies take the encoder's two routes. */
  @Tag("cuda")
  @ParameterizedTest
  @CsvSource({
    "ATTENTION, 40, FITTED",
    "PLAIN, 400, FITTED",
    "ATTENTION, 400, RANDOM",
    "STRUCTURE, 40, FITTED"
  })
  void aCardAgreesWithTheCpu(Variant variant, int vocabulary, Start start) {
    try (Backend card = Cards.open(Cards.first())) {
      Network network = Networks.of(Networks.planted(60, vocabulary));
      Cahne method = Cahnes.of(variant, 20, 8, start);
      Embedding onCpu = method.fit(network, cpu.job(1));
      Embedding onCard =
          method.fit(network, new Job(card, cpu.workers, Seed.of(1), Progress.SILENT));
      assertThat(Dense.relativeError(Dense.of(onCard.vectors()), Dense.of(onCpu.vectors())))
          .isLessThan(5e-3);
      for (String loss : losses(variant)) {
        assertThat(onCard.fact(loss).doubleValue())
            .isCloseTo(onCpu.fact(loss).doubleValue(), withinPercentage(0.1));
      }
    }
  }

  private static List<String> losses(Variant variant) {
    return variant == Variant.STRUCTURE
        ? List.of("structure loss")
        : List.of("structure loss", "text loss");
  }

  private double[][] fit(Variant variant, Graph graph) {
    Corpus ownWords = Networks.corpus(graph.nodes(), graph.nodes(), node -> new int[] {node, node});
    return Dense.of(
        Cahnes.of(variant, 16, 80).fit(Networks.of(graph, ownWords), cpu.job(1)).vectors());
  }

  private static int nearest(double[][] x, int node) {
    return IntStream.range(0, x.length)
        .filter(other -> other != node)
        .boxed()
        .max(Comparator.comparingDouble(other -> Dense.dot(x[node], x[other])))
        .orElseThrow();
  }

  private static double[] lengths(double[][] x, int from, int to) {
    return Arrays.stream(x)
        .mapToDouble(row -> Math.sqrt(Arrays.stream(row, from, to).map(v -> v * v).sum()))
        .toArray();
  }
}
