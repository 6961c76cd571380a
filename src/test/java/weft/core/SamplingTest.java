package weft.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SamplingTest {
  private static final int DRAWS = 100_000;

  @Test
  void aSeedIsSplitMix64() {
    assertThat(new Seed(0).bits(0)).isEqualTo(0xE220A8397B1DCDAFL);
    assertThat(new Seed(0).bits(1)).isEqualTo(0x6E789E6AA1B965F4L);
  }

  @Test
  void streamsShareNoDraws() {
    Seed seed = Seed.of(1);
    List<Seed> streams =
        List.of(
            seed,
            Seed.of(0),
            Seed.of(2),
            seed.child(0),
            seed.child(1),
            seed.child("a"),
            seed.child(0).child(0));
    assertThat(
            streams.stream()
                .flatMap(s -> IntStream.range(0, 1000).mapToObj(s::bits))
                .distinct()
                .count())
        .isEqualTo(1000L * streams.size());
  }

  @Test
  void drawsAreEven() {
    Seed seed = Seed.of(3);
    double[] even = {1, 1, 1, 1, 1, 1};
    assertFollows(even, i -> seed.below(i, 6));
    assertFollows(even, i -> (int) Math.floor(6.0 * seed.uniform(i)));
    assertFollows(even, i -> 3 * seed.child(0).below(i, 2) + seed.child(1).below(i, 3));
    assertFollows(
        even,
        i -> {
          int[] order = seed.child(i).permutation(3);
          return 2 * order[0] + (order[1] < order[2] ? 0 : 1);
        });
    assertThat(seed.permutation(500)).containsExactlyInAnyOrder(IntStream.range(0, 500).toArray());
  }

  static Stream<double[]> masses() {
    return Stream.of(
        new double[] {7},
        new double[] {0, 0, 1e-30, 0},
        new double[] {0.1, 0.1, 0.1},
        new double[] {0, 1e30, 2e30, 0, 5e30},
        IntStream.range(0, 200).mapToDouble(i -> i % 3 == 0 ? 0 : 1.0 / i).toArray());
  }

  @ParameterizedTest
  @MethodSource("masses")
  void anAliasTableDrawsByMass(double[] masses) {
    AliasTable table = AliasTable.of(masses);
    assertFollows(masses, i -> table.draw(Seed.of(4), i));
  }

  @Test
  void anAliasTableHoldsExactlyItsMasses() {
    Random random = new Random(5);
    for (int trial = 0; trial < 300; trial++) {
      double[] masses =
          random.ints(random.nextInt(1, 40), 0, 4).mapToDouble(m -> m / 10.0).toArray();
      masses[random.nextInt(masses.length)] += 0.1;
      AliasTable table = AliasTable.of(masses);
      double bucket = Arrays.stream(masses).sum() / masses.length;
      double[] held = new double[masses.length];
      for (int i = 0; i < held.length; i++) {
        held[i] += bucket * table.keep()[i];
        held[table.alias()[i]] += bucket * (1 - table.keep()[i]);
      }
      for (int i = 0; i < held.length; i++) {
        assertThat(held[i]).isCloseTo(masses[i], within(1e-5 * masses[i]));
      }
    }
  }

  /** Each count is within five deviations, so a mass of zero is never drawn. */
  private static void assertFollows(double[] masses, IntUnaryOperator draw) {
    double[] counts = new double[masses.length];
    IntStream.range(0, DRAWS).map(draw).forEach(i -> counts[i]++);
    for (int i = 0; i < masses.length; i++) {
      double expected = DRAWS * masses[i] / Arrays.stream(masses).sum();
      assertThat(counts[i]).isCloseTo(expected, within(5 * Math.sqrt(expected)));
    }
  }
}
