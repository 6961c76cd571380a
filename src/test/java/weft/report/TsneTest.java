package weft.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Comparator;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.compute.MapOps.Forces;
import weft.core.Csr;
import weft.core.Table;
import weft.testing.Cpu;

class TsneTest {
  private final Random random = new Random(1);

  @Test
  void separatesDirectionsWhateverTheLengthsAndTheThreads() {
    Table vectors =
        Table.of(
            600, 12, (r, c) -> (1 + r % 7) * ((c == r % 5 ? 1 : 0) + 0.1 * random.nextGaussian()));
    float[] points = map(vectors, 1);
    assertGroupsAreApart(points, row -> row % 5);
    assertThat(map(vectors, 3)).containsExactly(points);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 5})
  void mapsTinyInputs(int count) {
    for (int scale = 0; scale <= 1; scale++) {
      double length = scale;
      float[] points =
          map(Table.of(count, 1 + count % 2, (_, _) -> length * random.nextGaussian()), 1);
      assertThat(IntStream.range(0, points.length)).allMatch(i -> Math.abs(points[i]) < 1e4);
      assertThat(IntStream.range(0, count).mapToObj(i -> points[2 * i])).doesNotHaveDuplicates();
    }
  }

  @Test
  void zeroVectorsAndEqualVectorsFormIslands() {
    IntUnaryOperator group = row -> row < 10 ? 0 : row < 210 ? 1 : 2;
    Table vectors =
        Table.of(
            400,
            6,
            (r, c) ->
                switch (group.applyAsInt(r)) {
                  case 0 -> 0;
                  case 1 -> c == 0 ? 1 : 0;
                  default -> c == 0 ? 0 : 1 + 0.3 * random.nextGaussian();
                });
    assertGroupsAreApart(map(vectors, 2), group);
  }

  @Test
  void eachRowsSharesHaveThePerplexity() {
    // Row 0 lists 90 others, which list only each other, so its shares come out unmixed.
    int[] offsets = IntStream.rangeClosed(0, 91).map(row -> row == 0 ? 0 : 89 + row).toArray();
    int[] others = IntStream.range(0, 180).map(i -> i < 90 ? i + 1 : 1 + (i + 1) % 90).toArray();
    Csr cosines = new Csr(91, offsets, others, new float[180]).map((_, to, _) -> 1.0 / (5 + to));
    try (Cpu cpu = new Cpu(1)) {
      Csr p = Affinities.of(cosines, cpu.workers);
      assertThat(p.withUnitMean().values()[0] / p.values()[0]).isCloseTo(p.entries(), within(0.1f));
      float[] shares = p.withUnitSums().values();
      double entropy =
          IntStream.range(0, 90).mapToDouble(i -> -shares[i] * Math.log(shares[i])).sum();
      assertThat(Math.exp(entropy)).isCloseTo(Affinities.PERPLEXITY, within(0.1));
    }
  }

  @Tag("vector-widths")
  @ParameterizedTest
  @ValueSource(floats = {1e-4f, 1, 60})
  void theTreesPushesAreCloseToExactOnes(float spread) {
    int count = 3001;
    float[] points = new float[2 * count];
    for (int i = 0; i < points.length; i++) {
      points[i] = i < 600 ? 0 : spread * (float) (random.nextGaussian() * (1 + i / 2 % 3));
    }
    Forces exact = Forces.roomFor(count);
    Forces coarse = Forces.roomFor(count);
    try (Cpu cpu = new Cpu(2)) {
      cpu.ops.mapField(Csr.empty(count, count), 0).measure(points, exact);
      cpu.ops.mapField(Csr.empty(count, count), 0.5f).measure(points, coarse);
    }
    assertThat(error(coarse.pushes(), exact.pushes())).isLessThan(0.02);
    assertThat(error(coarse.weights(), exact.weights())).isLessThan(0.02);
  }

  private static double error(float[] actual, float[] expected) {
    double errors = 0;
    double squares = 0;
    for (int i = 0; i < actual.length; i++) {
      errors += Math.pow(actual[i] - expected[i], 2);
      squares += Math.pow(expected[i], 2);
    }
    return Math.sqrt(errors / squares);
  }

  private static float[] map(Table vectors, int threads) {
    try (Cpu cpu = new Cpu(threads)) {
      return Tsne.of(vectors, cpu.job(1)).points();
    }
  }

  /** Each point's five nearest are of its own group. */
  private static void assertGroupsAreApart(float[] points, IntUnaryOperator group) {
    for (int point = 0; point < points.length / 2; point += 3) {
      float x = points[2 * point];
      float y = points[2 * point + 1];
      assertThat(
              IntStream.range(0, points.length / 2)
                  .boxed()
                  .sorted(
                      Comparator.comparingDouble(
                          i -> Math.hypot(points[2 * i] - x, points[2 * i + 1] - y)))
                  .limit(6)
                  .map(group::applyAsInt))
          .containsOnly(group.applyAsInt(point));
    }
  }
}
