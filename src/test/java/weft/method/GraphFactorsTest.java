package weft.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.MethodSource;
import weft.compute.Backend;
import weft.core.Seed;
import weft.method.catalog.Methods;
import weft.network.Generator;
import weft.network.Network;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

/** What TENE, GraRep and Laplacian eigenmaps have in common. */
class GraphFactorsTest {
  static final List<String> METHODS =
      List.of(
          "tene rounds=30",
          "tene rounds=30 hops=2 factors=u",
          "grarep",
          "grarep form=sampled columns=100",
          "laplacian");

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @FieldSource("METHODS")
  void recoversPlantedCommunitiesWithTheSameBytesOnAnyThreads(String method) {
    Generator planted = Networks.planted(400, 200);
    Network network = Networks.of(planted);
    double[][] vectors = fit(method, 16, network, cpu.job(1));
    double[][] scores = Dense.scores(vectors);
    long atHome =
        IntStream.range(0, 400)
            .filter(node -> planted.community(nearest(scores, node)) == planted.community(node))
            .count();
    assertThat(atHome).isGreaterThan(360);
    try (Cpu three = new Cpu(3)) {
      assertThat(fit(method, 16, network, three.job(1))).isDeepEqualTo(vectors);
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("weft.method.cahne.GraphShapesTest#shapes")
  void runsOnAwkwardShapes(String name, Network network) {
    for (String method : METHODS) {
      for (int dim : new int[] {1, 3, 10, 1024}) {
        double[][] vectors = fit(method, dim, network, cpu.job(1));
        assertThat(vectors).hasDimensions(network.nodes(), dim);
        for (int node = 0; node < network.nodes(); node++) {
          double square = Dense.dot(vectors[node], vectors[node]);
          boolean hasText = method.startsWith("tene") && network.corpus().length(node) > 0;
          boolean known = hasText || network.graph().neighbours().length(node) > 0;
          // A row is made of parts at unit length; NaN fails too.
          assertThat(Math.abs(square - (known ? Math.rint(square) : 0)))
              .as("%s, %s, %d", name, method, dim)
              .isLessThan(1e-4);
        }
        assertThat(Arrays.stream(vectors))
            .as("%s, %d", method, dim)
            .anyMatch(row -> Dense.dot(row, row) > 0);
      }
    }
  }

  @Tag("cuda")
  @ParameterizedTest
  @FieldSource("METHODS")
  void aCardAgreesWithTheCpu(String method) {
    Network network = Networks.of(Networks.planted(140, 60));
    try (Backend card = Cards.open(Cards.first())) {
      double[][] actual =
          fit(method, 12, network, new Job(card, cpu.workers, Seed.of(1), Progress.SILENT));
      double[][] expected = fit(method, 12, network, cpu.job(1));
      assertThat(Dense.relativeError(Dense.scores(actual), Dense.scores(expected)))
          .isLessThan(5e-3);
    }
  }

  private static double[][] fit(String method, int dim, Network network, Job job) {
    List<String> words = List.of(method.split(" ", -1));
    Map<String, String> settings = new HashMap<>(Map.of("dim", "" + dim));
    words.stream()
        .skip(1)
        .map(word -> word.split("=", 2))
        .forEach(pair -> settings.put(pair[0], pair[1]));
    return Dense.of(Methods.named(words.getFirst()).method(settings).fit(network, job).vectors());
  }

  private static int nearest(double[][] scores, int node) {
    return IntStream.range(0, scores.length)
        .filter(other -> other != node)
        .boxed()
        .max(Comparator.comparingDouble(other -> scores[node][other]))
        .orElseThrow();
  }
}
