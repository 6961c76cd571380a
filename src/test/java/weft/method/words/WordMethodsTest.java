package weft.method.words;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Progress;
import weft.method.Recipe;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** RLE and GELD on given word vectors, against their formulas in dense doubles. */
class WordMethodsTest {
  private static final int NODES = 40;
  private static final int WORDS = 12;
  private static final int DIM = 5;
  private static final int WITHOUT_VECTOR = 3;

  @AutoClose private final Cpu cpu = new Cpu(2);
  private final Random random = new Random(1);

  /** Texts of 0 to 6 tokens. */
  private final Corpus texts =
      Networks.corpus(NODES, WORDS, node -> random.ints(node % 7, 0, WORDS).toArray());

  private final Table words =
      Table.of(WORDS, DIM, (w, c) -> w == WITHOUT_VECTOR ? 0 : random.nextGaussian(3, 1 + c));

  static Stream<Recipe> both() {
    return Stream.of(Rle.RECIPE, Geld.RECIPE);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rleFollowsItsFormula(boolean directed) {
    Graph graph = graph(directed);
    double[][] p = shares(Dense.of(graph.neighbours()));
    double[][] y = times(shares(counts()), standardWords());
    double[][] once = times(p, y);
    double[][] twice = times(p, once);
    Table z = Table.of(NODES, DIM, (i, c) -> 0.3 * y[i][c] + 0.35 * (once[i][c] + twice[i][c]));
    Embedding model = method(Rle.RECIPE).fit(network(graph, texts, words), cpu.job(1));
    assertClose(model.vectors(), unitRows(Dense.of(z)));
    assertClose(model.part("words"), standardWords());
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void geldFollowsItsFormula(boolean directed) {
    Graph graph = graph(directed);
    Embedding model = method(Geld.RECIPE).fit(network(graph, texts, words), cpu.job(1));
    Fitted expected =
        geld(Dense.of(graph.neighbours()), new Fitted(new double[0][], new double[0][]));
    assertClose(model.vectors(), unitRows(expected.means));
    assertClose(means(model), expected.means);
    assertClose(model.part("variances"), expected.variances);
    assertThat(Dense.of(model.vectors())[0]).as("neither words nor links").containsOnly(0);
    assertThat(Dense.of(model.part("variances"))[0]).containsOnly(new double[] {1}, within(1e-5));
  }

  @Test
  void geldSweepsNewcomersAmongFixedNeighbours() {
    WordMethod method = method(Geld.RECIPE);
    Embedding model = method.fit(network(graph(false), texts, words), cpu.job(1));
    Table links = Table.of(NODES, NODES, (u, v) -> u % 2 * (u * v % 11 == 1 ? 0.5 + v % 3 : 0));
    Table all = Table.of(NODES, 2 * NODES, (u, v) -> v < NODES ? 0 : links.get(u, v - NODES));
    Fitted known = new Fitted(Dense.of(means(model)), Dense.of(model.part("variances")));
    Fitted expected = geld(Dense.of(all), known);
    Embedding placed = method.place(model, newcomers(texts, links), cpu.job(1));
    assertClose(placed.vectors(), unitRows(expected.means));
    assertClose(placed.part("variances"), expected.variances);
  }

  @ParameterizedTest
  @MethodSource("both")
  void theUnitOfTheWordVectorsDoesNotMatter(Recipe recipe) {
    Graph graph = graph(false);
    Table expected = method(recipe).fit(network(graph, texts, words), cpu.job(1)).vectors();
    for (double unit : new double[] {1e30, 1e-30}) {
      Table scaled = Table.of(WORDS, DIM, (w, c) -> unit * words.get(w, c));
      Network network = network(graph, texts, scaled);
      assertClose(method(recipe).fit(network, cpu.job(1)).vectors(), Dense.of(expected));
    }
  }

  @ParameterizedTest
  @MethodSource("both")
  void linksMendWhatWeakTextsGetWrong(Recipe recipe) {
    Corpus weak = Planted.texts(200, 0.3, 2);
    Table topical =
        Table.of(
            weak.words().size(),
            DIM,
            (w, c) -> random.nextGaussian(c == Planted.community(w) ? 1 : 0, 0.2));
    Graph none = Networks.graph(200, false, (_, _) -> 0);
    Table alone = method(recipe).fit(network(none, weak, topical), cpu.job(1)).vectors();
    Table linked =
        method(recipe).fit(network(Planted.links(200, 0.9), weak, topical), cpu.job(1)).vectors();
    assertThat(Planted.recovered(alone, alone)).isBetween(0.5, 0.87);
    assertThat(Planted.recovered(linked, linked)).isGreaterThan(0.95);
  }

  @ParameterizedTest
  @MethodSource("both")
  void aHubGivesTheSameBytesOnAnyThreads(Recipe recipe) {
    Graph star = Networks.graph(2500, false, (u, _) -> u == 0 ? 1 : 0);
    Network network = network(star, Planted.pick(texts, 2500, node -> node % NODES), words);
    try (Cpu one = new Cpu(1)) {
      assertThat(method(recipe).fit(network, one.job(1)).vectors().toArray())
          .isEqualTo(method(recipe).fit(network, cpu.job(1)).vectors().toArray());
    }
  }

  @Tag("cuda")
  @ParameterizedTest
  @MethodSource("both")
  void aCardAgreesWithTheCpu(Recipe recipe) {
    WordMethod method = method(recipe);
    Network network = network(graph(true), texts, words);
    Embedding model = method.fit(network, cpu.job(1));
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      assertClose(method.fit(network, job).vectors(), Dense.of(model.vectors()));
      for (int linked = 0; linked < 2; linked++) {
        int weight = linked;
        Newcomers fresh = newcomers(texts, Table.of(NODES, NODES, (u, v) -> u == v ? weight : 0));
        assertClose(
            method.embed(model, fresh, job), Dense.of(method.embed(model, fresh, cpu.job(1))));
      }
    }
  }

  @SuppressWarnings("ArrayRecordComponent")
  private record Fitted(double[][] means, double[][] variances) {}

  /** The paper's updates with η. The columns of {@code a} are the texts, then the fixed nodes. */
  private Fitted geld(double[][] a, Fitted fixed) {
    double[][] e = standardWords();
    double[][] counts = counts();
    double length =
        Arrays.stream(counts)
            .mapToDouble(WordMethodsTest::sum)
            .filter(x -> x > 0)
            .average()
            .orElseThrow();
    double eta = length / (1 + length);
    double[][] mu = stack(times(shares(counts), e), fixed.means);
    double[][] s = stack(new double[NODES][DIM], fixed.variances);
    for (int i = 0; i < NODES; i++) {
      boolean few = Arrays.stream(counts[i]).filter(count -> count > 0).count() < 2;
      for (int c = 0; c < DIM; c++) {
        s[i][c] = few ? 1 : squares(counts[i], e, c, mu[i][c]) / sum(counts[i]);
      }
    }
    double[][] wordSums = times(counts, e);
    for (int sweep = 1; sweep <= 40; sweep++) {
      double rho = 0.1 * Math.pow(sweep, -0.2);
      double[][] oldMu = stack(mu, new double[0][]);
      double[][] oldS = stack(s, new double[0][]);
      for (int i = 0; i < NODES; i++) {
        double total = eta * sum(a[i]) + (1 - eta) * sum(counts[i]);
        for (int c = 0; c < DIM && total > 0; c++) {
          double above = (1 - eta) * wordSums[i][c] / oldS[i][c];
          double below = (1 - eta) * sum(counts[i]) / oldS[i][c];
          for (int j = 0; j < mu.length; j++) {
            double k = a[i][j] / oldS[i][c] + a[i][j] / oldS[j][c];
            above += eta * k * oldMu[j][c];
            below += eta * k;
          }
          double spread =
              eta * squares(a[i], oldMu, c, oldMu[i][c])
                  + (1 - eta) * squares(counts[i], e, c, oldMu[i][c]);
          mu[i][c] += rho * (above / below - mu[i][c]);
          s[i][c] += rho * (spread / total - s[i][c]);
        }
      }
    }
    return new Fitted(Arrays.copyOf(mu, NODES), Arrays.copyOf(s, NODES));
  }

  private double[][] counts() {
    double[][] counts = new double[NODES][WORDS];
    for (int node = 0; node < NODES; node++) {
      for (int at = texts.offsets()[node]; at < texts.offsets()[node + 1]; at++) {
        counts[node][texts.tokens()[at]] += texts.tokens()[at] == WITHOUT_VECTOR ? 0 : 1;
      }
    }
    return counts;
  }

  private double[][] standardWords() {
    int[] tokens = Arrays.stream(texts.tokens()).filter(word -> word != WITHOUT_VECTOR).toArray();
    double[][] standard = new double[WORDS][DIM];
    for (int c : IntStream.range(0, DIM).toArray()) {
      double[] column = Arrays.stream(tokens).mapToDouble(word -> words.get(word, c)).toArray();
      double mean = sum(column) / tokens.length;
      double deviation = Math.sqrt(Dense.dot(column, column) / tokens.length - mean * mean);
      for (int word = 0; word < WORDS; word++) {
        standard[word][c] = word == WITHOUT_VECTOR ? 0 : (words.get(word, c) - mean) / deviation;
      }
    }
    return standard;
  }

  /** Weighted, with the first four nodes isolated. */
  private Graph graph(boolean directed) {
    return Networks.graph(
        NODES,
        directed,
        (u, v) -> Math.min(u, v) > 3 && random.nextInt(12) == 0 ? random.nextDouble(0.1, 5) : 0);
  }

  private static WordMethod method(Recipe recipe) {
    return (WordMethod) recipe.method(Map.of("dim", Integer.toString(DIM)));
  }

  private static Network network(Graph graph, Corpus corpus, Table vectors) {
    return new Network(Networks.of(graph, corpus).ids(), graph, new Content(corpus, null, vectors));
  }

  private static Newcomers newcomers(Corpus corpus, Table weights) {
    Csr links = Dense.sparse(Dense.of(weights));
    List<String> ids = IntStream.range(0, links.rows()).mapToObj(node -> "new" + node).toList();
    return new Newcomers(ids, new Content(corpus, null), links);
  }

  private static Table means(Embedding model) {
    return Table.of(
        NODES, DIM, (i, c) -> model.vectors().get(i, c) * model.part("lengths").get(i, 0));
  }

  private static double squares(double[] weights, double[][] rows, int column, double centre) {
    return IntStream.range(0, weights.length)
        .mapToDouble(j -> weights[j] * Math.pow(rows[j][column] - centre, 2))
        .sum();
  }

  private static double sum(double[] values) {
    return Arrays.stream(values).sum();
  }

  /** A copy of the rows of both. */
  private static double[][] stack(double[][] top, double[][] bottom) {
    return Stream.of(top, bottom)
        .flatMap(Arrays::stream)
        .map(double[]::clone)
        .toArray(double[][]::new);
  }

  private static double[][] shares(double[][] weights) {
    return Arrays.stream(weights)
        .map(row -> Arrays.stream(row).map(x -> x == 0 ? 0 : x / sum(row)).toArray())
        .toArray(double[][]::new);
  }

  private static double[][] unitRows(double[][] rows) {
    return Arrays.stream(rows)
        .map(row -> Dense.dot(row, row) == 0 ? row : Dense.unitRows(new double[][] {row})[0])
        .toArray(double[][]::new);
  }

  private static double[][] times(double[][] a, double[][] b) {
    double[][] product = new double[a.length][DIM];
    for (int i = 0; i < a.length; i++) {
      for (int j = 0; j < b.length; j++) {
        for (int c = 0; c < DIM; c++) {
          product[i][c] += a[i][j] * b[j][c];
        }
      }
    }
    return product;
  }

  private static void assertClose(Table actual, double[][] expected) {
    assertThat(Dense.relativeError(Dense.of(actual), expected)).isLessThan(2e-5);
  }
}
