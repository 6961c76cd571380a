package weft.method;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Comparator;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Seed;
import weft.testing.Cpu;
import weft.testing.Dense;

class NearestNeighboursTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  @ParameterizedTest
  @CsvSource({"1, 3", "2, 1", "5, 10", "90, 4", "150, 63"})
  void aFewRowsGetExactlyTheirNearest(int count, int k) {
    double[][] rows = Dense.random(count, 5, 1, new Random(1));
    Arrays.fill(rows[count / 2], 0);
    double[][] expected = new double[count][count];
    for (int row = 0; row < count; row++) {
      for (int other : nearest(rows, row, k)) {
        expected[row][other] = Math.max(0, Dense.dot(rows[row], rows[other]));
        expected[other][row] = expected[row][other];
      }
    }
    Csr found = NearestNeighbours.of(cpu.ops, Dense.upload(cpu.ops, rows), k, Seed.of(1));
    double[][] actual = Dense.of(found);
    for (int row = 0; row < count; row++) {
      assertThat(actual[row]).containsExactly(expected[row], within(1e-5));
    }
  }

  @ParameterizedTest
  @CsvSource({"1024", "4"})
  void manyRowsGetMostOfTheirNearest(int mostCentres) {
    Matrix vectors =
        Dense.upload(cpu.ops, Dense.random(NearestNeighbours.MOST_EXACT + 1, 8, 1, new Random(1)));
    cpu.ops.normalizeRows(vectors, 1);
    double[][] rows = Dense.download(cpu.ops, vectors);
    Csr found = NearestNeighbours.of(cpu.ops, vectors, 5, mostCentres, Seed.of(1));
    long hits = 0;
    for (int row = 0; row < 40; row++) {
      for (int other : nearest(rows, row, 5)) {
        hits += found.find(row, other) >= 0 ? 1 : 0;
      }
    }
    assertThat(hits / 200.0).isGreaterThan(0.8);
  }

  private static int[] nearest(double[][] rows, int row, int k) {
    double[] dots = Arrays.stream(rows).mapToDouble(other -> Dense.dot(rows[row], other)).toArray();
    return IntStream.range(0, rows.length)
        .filter(other -> other != row)
        .boxed()
        .sorted(Comparator.comparingDouble(other -> -dots[other]))
        .limit(k)
        .mapToInt(other -> other)
        .toArray();
  }
}
