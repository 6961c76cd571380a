package weft.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.testing.Dense;

class CsrTest {
  @ParameterizedTest
  @CsvSource({"1, 1, 1", "1, 9, 0.5", "9, 1, 0.5", "7, 5, 0", "40, 23, 0.1", "23, 40, 0.9"})
  void operationsMatchTheirDenseDefinitions(int rows, int columns, double filled) {
    Random random = new Random(rows);
    Table.Values drawn = (_, _) -> random.nextDouble() < filled ? random.nextInt(1, 100) : 0;
    double[][] a = Dense.of(Table.of(rows, columns, drawn));
    double[][] b = Dense.of(Table.of(rows, columns, drawn));
    Csr matrix = Dense.sparse(a);

    assertHolds(matrix.transpose(), Table.of(columns, rows, (r, c) -> a[c][r]));
    assertHolds(
        matrix.merge(Dense.sparse(b), (x, y) -> 1000 * x + y),
        Table.of(rows, columns, (r, c) -> (b[r][c] == 0 ? 1 : 1000) * a[r][c] + b[r][c]));
    assertHolds(
        matrix.filter((row, entry) -> matrix.indices()[entry] > row),
        Table.of(rows, columns, (r, c) -> c > r ? a[r][c] : 0));
    assertHolds(
        matrix.map((r, c, value) -> value * (r + 2 * c + 1)),
        Table.of(rows, columns, (r, c) -> a[r][c] * (r + 2 * c + 1)));
    for (int r = 0; r < rows; r++) {
      assertThat(matrix.rowSum(r)).isEqualTo(Arrays.stream(a[r]).sum());
      assertThat(matrix.transpose().columnSums()[r]).isEqualTo(matrix.rowSum(r));
      for (int c = 0; c < columns; c++) {
        int entry = matrix.find(r, c);
        assertThat(entry < 0 ? 0.0 : matrix.values()[entry]).isEqualTo(a[r][c]);
      }
    }
  }

  @Test
  void buildsDiagonalsAndRowsAndScalesThem() {
    assertThat(Dense.of(Csr.diagonal(2, i -> i + 1)))
        .isDeepEqualTo(new double[][] {{1, 0}, {0, 2}});
    assertThat(Dense.of(Csr.row(2, i -> 4 * i + 2).withUnitMean()))
        .isDeepEqualTo(new double[][] {{0.5, 1.5}});
    assertThat(Dense.sparse(new double[][] {{0, 0}, {1, 2}, {0, 3}}).filledRows()).isEqualTo(2);
  }

  @Test
  void refusesMoreEntriesThanAnArrayHolds() {
    assertThatThrownBy(() -> Csr.countsToOffsets(new int[] {1 << 30, 1 << 30, 0}))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("past the limit");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void theBuilderAddsUpRepeatsAndKeepsTheFirstOrder(int threads) {
    IntFunction<int[]> columns = row -> new Random(row).ints(row % 200, 0, 150).toArray();
    try (Workers workers = new Workers(threads)) {
      Csr built =
          CsrBuilder.build(
              1500,
              150,
              workers,
              () ->
                  (row, entries) ->
                      Arrays.stream(columns.apply(row)).forEach(c -> entries.add(c, 1)));
      for (int row = 0; row < 1500; row++) {
        Map<Integer, Float> expected = new LinkedHashMap<>();
        Arrays.stream(columns.apply(row)).forEach(c -> expected.merge(c, 1f, Float::sum));
        assertThat(
                IntStream.range(built.start(row), built.end(row))
                    .mapToObj(e -> Map.entry(built.indices()[e], built.values()[e]))
                    .toList())
            .isEqualTo(List.copyOf(expected.entrySet()));
      }
    }
  }

  /** Compares the layout too: sorted rows, and no stored zeros. */
  private static void assertHolds(Csr actual, Table expected) {
    assertThat(actual).usingRecursiveComparison().isEqualTo(Dense.sparse(Dense.of(expected)));
  }
}
