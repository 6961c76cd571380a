package weft.compute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import weft.compute.SkipGramOps.Plan;
import weft.compute.SkipGramOps.Tables;
import weft.core.AliasTable;
import weft.core.Csr;
import weft.core.HostMemory;
import weft.core.Seed;
import weft.core.Table;
import weft.core.sampling.Pairs;
import weft.method.search.Search;
import weft.method.search.Similarity;
import weft.testing.Cpu;

/** Reaches values past 2^31 in tables whose other pages are never touched, and so cost nothing. */
class LargeOffsetsTest {
  private static final int COLUMNS = 1024;
  private static final int ROWS = (1 << 21) + 8;
  private static final int LAST = ROWS - 1;
  private static final Table ROW = Table.of(1, COLUMNS, (_, column) -> column % 4);
  private static final float SQUARE = 14 * COLUMNS / 4f;

  @AutoClose private final Cpu cpu = new Cpu(2);

  @BeforeAll
  static void theSystemWouldPromiseThatMuch() {
    assumeTrue(HostMemory.free() > 9L << 30);
  }

  @Test
  void aTableIsReadAndWrittenAtItsEnd() {
    Table table = Table.zeros(ROWS, COLUMNS);
    cpu.ops.download(cpu.ops.upload(ROW), table.slice(LAST, 1), 0);
    table.set(LAST - 1, 3, 2);
    assertThat(table.get(LAST, COLUMNS - 1)).isEqualTo(3);
    assertThat(table.isZero(7)).isTrue();
    assertThat(table.select(LAST).toArray()).isEqualTo(ROW.toArray());
    assertThat(table.row(LAST).mismatch(ROW.data())).isEqualTo(-1);
    assertThat(
            Search.scores(cpu.ops, table, Similarity.DOT, new int[] {LAST}, new int[] {LAST - 1}))
        .containsExactly(6);
  }

  @Test
  void gathersReachTheEndOfAMatrix() {
    Backend ops = cpu.ops;
    Matrix tall = ops.zeros(ROWS, COLUMNS);
    ops.upload(ROW, tall.slice(LAST, 1));
    Matrix picked = ops.zeros(1, COLUMNS);
    ops.multiply(ops.sparse(Csr.selection(new int[] {LAST}, ROWS)), tall, picked);
    assertThat(ops.download(picked).toArray()).isEqualTo(ROW.toArray());
    assertThat(ops.pairDots(tall, new int[] {LAST, 7}, new int[] {LAST, LAST}))
        .containsExactly(SQUARE, 0);
    assertThat(ops.topK(picked, tall.slice(LAST - 15, 16), 1).rows()).containsExactly(15);
  }

  @Test
  void skipGramTrainsTheLastRows() {
    Backend ops = cpu.ops;
    Matrix tall = ops.zeros(ROWS, COLUMNS);
    ops.fillUniform(tall.slice(LAST - 2, 3), 0.1f, Seed.of(1));
    double[] noise = new double[ROWS];
    noise[LAST - 2] = 1;
    int[] source = {LAST};
    int[] target = {LAST - 1};
    Pairs pair = new Pairs(ROWS, source, target, new float[0], AliasTable.of(new double[0]));
    Plan plan = new Plan(pair, AliasTable.of(noise), 1, 1, 8, new float[0], 1, Seed.of(1));
    Tables tables = new Tables(tall, tall);
    var _ = ops.skipGram(plan).train(0, 20, 0.02f, tables, tables);
    assertThat(ops.pairDots(tall, source, target)[0]).isGreaterThan(2);
  }
}
