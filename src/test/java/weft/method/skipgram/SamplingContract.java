package weft.method.skipgram;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.ChiSquaredDistribution;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.SkipGramOps;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.Tables;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.core.sampling.Pairs;
import weft.core.sampling.Sampler;
import weft.core.sampling.Sequences;
import weft.core.sampling.Texts;
import weft.core.sampling.Tile;
import weft.core.sampling.Walks;
import weft.network.Graph;
import weft.testing.Dense;
import weft.testing.Networks;

/** What every back end draws, against the exact chances. */
abstract class SamplingContract {
  private static final int NODES = 9;
  private static final Seed SEED = Seed.of(5);

  @AutoClose private Backend ops;

  abstract Backend open();

  @BeforeEach
  void openBackend() {
    ops = open();
  }

  @ParameterizedTest(name = "p {0}, q {1}, directed {2}, weighted {3}")
  @CsvSource({
    "1, 1, false, false",
    "1, 1, true, true",
    "0.25, 0.25, false, false",
    "0.25, 4, false, true",
    "4, 0.25, false, true",
    "4, 4, true, false",
    "0.25, 1, true, true",
    "0.01, 100, false, false"
  })
  void walksFollowTheirTransitions(double p, double q, boolean directed, boolean weighted) {
    Csr edges = graph(directed, weighted).edges();
    double[][] a = Dense.of(edges);
    Sequences drawn = draw(Walks.over(edges, 12, 3, Walks.Bias.of(p, q), SEED), 30_000);
    // The last row counts first steps, which have no node behind them.
    double[][][] counts = new double[NODES + 1][NODES][NODES];
    for (int sequence = 0; sequence < drawn.count(); sequence++) {
      int[] walk = drawn.get(sequence);
      assertThat(walk.length == 12 || edges.length(walk[walk.length - 1]) == 0).isTrue();
      for (int step = 1; step < walk.length; step++) {
        counts[step == 1 ? NODES : walk[step - 2]][walk[step - 1]][walk[step]]++;
      }
    }
    Fit fit = new Fit();
    for (int last = 0; last <= NODES; last++) {
      for (int at = 0; at < NODES; at++) {
        double[] chances = a[at].clone();
        for (int next = 0; last < NODES && next < NODES; next++) {
          chances[next] /= next == last ? p : a[next][last] > 0 ? 1 : q;
        }
        fit.add(counts[last][at], chances);
      }
    }
    fit.assertPlausible();
  }

  @Test
  void aPassStartsOneWalkAtEachNodeWithAWayOut() {
    Csr edges = graph(true, false).edges();
    int[] starts = IntStream.range(0, NODES).filter(node -> edges.length(node) > 0).toArray();
    Sequences drawn = draw(Walks.over(edges, 3, 1, Walks.Bias.NONE, SEED), starts.length);
    assertThat(IntStream.range(0, starts.length).map(walk -> drawn.get(walk)[0]).sorted().toArray())
        .hasSizeLessThan(NODES)
        .isEqualTo(starts);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void edgesComeByWeight(boolean weighted) {
    Csr edges = graph(true, weighted).edges();
    Sequences drawn = draw(Pairs.byWeight(edges), 10_000);
    double[] counts = new double[NODES * NODES];
    for (int sequence = 0; sequence < drawn.count(); sequence++) {
      int[] tile = drawn.get(sequence);
      for (int pair = 0; pair < Tile.INPUTS; pair++) {
        counts[tile[pair] * NODES + tile[Tile.INPUTS + pair]]++;
      }
    }
    Fit fit = new Fit();
    fit.add(counts, Arrays.stream(Dense.of(edges)).flatMapToDouble(Arrays::stream).toArray());
    fit.assertPlausible();
  }

  @Test
  void aLongTextIsCoveredOnceAndThinnedWordByWord() {
    int length = 60 * Texts.LONGEST_PIECE + 3;
    int[] tokens = IntStream.range(0, length).map(token -> token % 3).toArray();
    Texts texts = Texts.of(new int[] {0, length}, tokens, new float[] {1, 0.5f, 0.1f}, 5, SEED);
    Sequences drawn = draw(texts, texts.pieces());
    double[] counts = new double[3];
    for (int piece = 0; piece < drawn.count(); piece++) {
      for (int word : drawn.get(piece)) {
        counts[word]++;
      }
    }
    assertThat(counts[0]).isEqualTo(length / 3.0);
    Fit fit = new Fit();
    fit.add(new double[] {counts[1], counts[0] - counts[1]}, new double[] {0.5, 0.5});
    fit.add(new double[] {counts[2], counts[0] - counts[2]}, new double[] {0.1, 0.9});
    fit.assertPlausible();
  }

  /** With all inputs at 1 and all targets at 0, each draw moves its row by the same amount. */
  @Test
  void negativesComeByDegreeToTheThreeQuarters() {
    Graph graph = Networks.graph(NODES + 1, false, (u, v) -> v < NODES && u + v < NODES ? 1 : 0);
    double[] degrees = graph.strengths();
    int pool = 4 * SkipGramOps.TILES_PER_POOL;
    int tiles = 600;
    Csr onlyEdge = Csr.diagonal(NODES + 1, _ -> 1).filter((row, _) -> row == NODES);
    AliasTable noise = AliasTable.of(Descent.flattened(degrees));
    Plan plan =
        new Plan(Pairs.byWeight(onlyEdge), noise, pool, pool, Tile.INPUTS, new float[0], 1, SEED);
    Matrix inputs = ops.upload(Table.of(NODES + 1, 1, (_, _) -> 1));
    Tables steps = new Tables(ops.zerosLike(inputs), ops.zerosLike(inputs));
    ops.skipGram(plan)
        .train(0, tiles, -2f / Tile.INPUTS, new Tables(inputs, ops.zerosLike(inputs)), steps);
    float[] moved = ops.download(steps.targets()).toArray();
    double[] counts =
        IntStream.range(0, NODES).mapToDouble(node -> Math.round(moved[node])).toArray();
    assertThat(Arrays.stream(counts).sum()).isEqualTo(pool * tiles);
    Fit fit = new Fit();
    fit.add(
        counts, Arrays.stream(degrees, 0, NODES).map(degree -> Math.pow(degree, 0.75)).toArray());
    fit.assertPlausible();
  }

  /** Node 0 is a hub, and with direction the last node is a dead end. */
  private static Graph graph(boolean directed, boolean weighted) {
    Random random = new Random(2);
    return Networks.graph(
        NODES,
        directed,
        (u, _) -> {
          boolean linked = u == 0 || (u < NODES - 1 && random.nextDouble() < 0.4);
          return !linked ? 0 : weighted ? random.nextDouble(0.2, 5) : 1;
        });
  }

  private Sequences draw(Sampler sampler, int count) {
    double[] even = new double[sampler.rows()];
    Arrays.fill(even, 1);
    Plan plan = new Plan(sampler, AliasTable.of(even), 1, 1, 1, new float[0], 1, SEED);
    Sequences drawn = ops.skipGram(plan).draw(0, count);
    Sequences onHost = Sequences.roomFor(sampler, count);
    sampler.draw(plan.sequenceSeed(), 0, onHost);
    assertThat(IntStream.range(0, count).filter(i -> !Arrays.equals(drawn.get(i), onHost.get(i))))
        .as("sequences unlike the host's")
        .isEmpty();
    return drawn;
  }

  /** Pearson's test over several distributions at once. */
  private static final class Fit {
    private double statistic;
    private int freedom;

    void add(double[] counts, double[] masses) {
      double perMass = Arrays.stream(counts).sum() / Arrays.stream(masses).sum();
      int cells = 0;
      for (int i = 0; i < counts.length; i++) {
        double expected = masses[i] * perMass;
        if (masses[i] == 0) {
          assertThat(counts[i]).as("an impossible draw").isZero();
        } else if (expected >= 5) {
          statistic += Math.pow(counts[i] - expected, 2) / expected;
          cells++;
        }
      }
      freedom += Math.max(0, cells - 1);
    }

    void assertPlausible() {
      assertThat(statistic)
          .isLessThan(new ChiSquaredDistribution(freedom).inverseCumulativeProbability(1 - 1e-4));
    }
  }
}
