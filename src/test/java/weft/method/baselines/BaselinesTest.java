package weft.method.baselines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.evaluate.LinkPrediction;
import weft.method.Embedding;
import weft.method.Method;
import weft.method.Trainer;
import weft.method.catalog.Methods;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.GraphBuilder;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class BaselinesTest {
  private static final int DIM = 32;
  private static final int NODES = 40;
  private static final Network NETWORK = Networks.of(Networks.planted(400, 200));
  private static final Corpus TEXTS = Planted.texts(NODES, 0.8, 2);

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @ValueSource(strings = {"naive", "asne"})
  void stopsByItselfAndPredictsHeldOutLinks(String name) {
    double trained = auc(method(name, Trainer.AUTOMATIC));
    assertThat(trained).isGreaterThan(0.85).isGreaterThan(auc(method(name, 1)) + 0.05);
  }

  @ParameterizedTest
  @CsvSource({"naive, text", "naive, first order", "naive, second order", "asne, softmax"})
  void trainingLowersTheLoss(String name, String part) {
    Embedding early = method(name, 1).fit(NETWORK, cpu.job(1));
    Embedding late = method(name, 40).fit(NETWORK, cpu.job(1));
    assertThat(late.fact(part + " loss").doubleValue())
        .isLessThan(0.98 * early.fact(part + " loss").doubleValue());
  }

  @ParameterizedTest
  @CsvSource({"naive, 0", "naive, 1", "asne, 0", "asne, 1"})
  void heavyEdgesEndUpCloserThanLightOnes(String name, int heavy) {
    GraphBuilder ring = new GraphBuilder(false);
    IntStream.range(0, NODES).forEach(u -> ring.add(u, (u + 1) % NODES, u % 2 == heavy ? 20 : 1));
    double[][] x = fit(name, ring.build(NODES), TEXTS);
    double[] closeness = new double[2];
    IntStream.range(0, NODES)
        .forEach(u -> closeness[u % 2] += 2 * Dense.dot(x[u], x[(u + 1) % NODES]) / NODES);
    assertThat(closeness[heavy]).isGreaterThan(closeness[1 - heavy] + 0.05);
  }

  @ParameterizedTest
  @ValueSource(strings = {"naive", "asne"})
  void directionMattersButListingBothWaysDoesNot(String name) {
    Graph forward = Networks.random(NODES, true, 0.08, new Random(1));
    Graph backward = new Graph(forward.edges().transpose(), true);
    assertThat(Dense.relativeError(fit(name, forward, TEXTS), fit(name, backward, TEXTS)))
        .isGreaterThan(0.05);
    assertThat(fit(name, new Graph(forward.neighbours(), true), TEXTS))
        .isDeepEqualTo(fit(name, new Graph(forward.neighbours(), false), TEXTS));
  }

  /** Node 0 has only a text, node 1 only edges, and node 2 neither. */
  @ParameterizedTest
  @CsvSource({"naive, 2", "asne, 1"})
  void whatIsNotKnownOfANodeIsZero(String name, double fullSquare) {
    Graph graph =
        Networks.graph(
            NODES, false, (u, v) -> u * v != 0 && (u - v) % 4 == 0 && u != 2 && v != 2 ? 1 : 0);
    Corpus texts = Planted.pick(TEXTS, NODES, node -> node == 1 || node == 2 ? -1 : node);
    double[][] x = fit(name, graph, texts);
    assertThat(Arrays.copyOf(x[0], DIM / 2)).containsOnly(new double[] {0}, within(0.0));
    assertThat(Dense.dot(x[0], x[0])).isCloseTo(1, within(1e-5));
    assertThat(Dense.dot(x[1], x[1])).isCloseTo(1, within(1e-5));
    assertThat(Dense.dot(x[2], x[2])).isZero();
    assertThat(Dense.dot(x[3], x[3])).isCloseTo(fullSquare, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"naive", "asne"})
  void aNewTextIsEncodedAsAnIsolatedNodesWas(String name) {
    Graph graph = Networks.graph(NODES, false, (u, v) -> u * v != 0 && (u - v) % 4 == 0 ? 1 : 0);
    Network network = Networks.of(graph, TEXTS);
    Method.Inductive method = method(name, 20);
    Embedding model = method.fit(network, cpu.job(1));
    Newcomers again = new Newcomers(network.ids(), network.content(), graph.edges());
    assertThat(Dense.of(method.embed(model, again, cpu.job(1)))[0])
        .containsExactly(Dense.of(model.vectors())[0], within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, DIM / 4})
  void eachOrderOfLineAloneTellsCliquesApart(int firstColumn) {
    double[][] x =
        fit("naive", Networks.graph(NODES, false, (u, v) -> u / 8 == v / 8 ? 1 : 0), TEXTS);
    for (int node = 1; node < NODES; node++) {
      assertThat(cosine(x[0], x[node], firstColumn) > 0.7).as("node %d", node).isEqualTo(node < 8);
    }
  }

  @Test
  void asneWithoutContentWeightIgnoresTheTexts() {
    Method method = Asne.RECIPE.method(Map.of("content-weight", "0", "steps", "5"));
    Graph graph = Planted.links(NODES, 0.9);
    Network other = Networks.of(graph, Planted.texts(NODES, 0.8, 3));
    assertThat(method.fit(other, cpu.job(1)).vectors().toArray())
        .containsExactly(
            method.fit(Networks.of(graph, TEXTS), cpu.job(1)).vectors().toArray(), within(0f));
  }

  /** Of one order of LINE, whose squared length is a half. */
  private static double cosine(double[] a, double[] b, int first) {
    return 2 * IntStream.range(first, first + DIM / 4).mapToDouble(c -> a[c] * b[c]).sum();
  }

  private double auc(Method method) {
    return new LinkPrediction(0.8).score(method, NETWORK, null, cpu.job(1)).get("seen AUC");
  }

  private double[][] fit(String name, Graph graph, Corpus texts) {
    return Dense.of(method(name, 60).fit(Networks.of(graph, texts), cpu.job(1)).vectors());
  }

  private static Method.Inductive method(String name, int steps) {
    return (Method.Inductive)
        Methods.named(name).method(Map.of("dim", "" + DIM, "steps", "" + steps));
  }
}
