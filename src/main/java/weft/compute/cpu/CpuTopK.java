package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static weft.compute.cpu.DenseProducts.DEPTH_BLOCK;
import static weft.compute.cpu.DenseProducts.ROWS_PER_TASK;
import static weft.compute.cpu.DenseTile.WIDTH_BYTES;
import static weft.compute.cpu.Lanes.MEMORY;

import java.util.Arrays;
import weft.compute.Nearest;
import weft.compute.StridedMatrix;
import weft.core.Csr;
import weft.core.Workers;

/** Scores a tile of queries by base rows, and sifts it while it is still in cache. */
final class CpuTopK {
  /** Not a power of two, whose rows would crowd into a few cache sets. */
  private static final int TILE_COLUMNS = 480;

  private static final long TILE_ROW_BYTES = (long) TILE_COLUMNS * Float.BYTES;
  private static final long TILE_BYTES = ROWS_PER_TASK * TILE_ROW_BYTES;

  /** The base rows that are packed at once, and that all queries then share in cache. */
  private static final int PACKED_ROWS = 5 * TILE_COLUMNS;

  /** Takes a query's scores for {@code count} base rows. */
  @FunctionalInterface
  private interface Reader {
    void read(int query, long values, int count, int firstRow);
  }

  private final Workers workers;
  private final CpuMemory memory;
  private final DenseProducts dense;

  CpuTopK(Workers workers, CpuMemory memory, DenseProducts dense) {
    this.workers = workers;
    this.memory = memory;
    this.dense = dense;
  }

  void find(StridedMatrix queries, StridedMatrix base, Csr excluded, Nearest best) {
    Arrays.fill(best.scores(), Float.NEGATIVE_INFINITY);
    scan(
        queries,
        base,
        excluded,
        (query, values, count, firstRow) -> sift(values, count, firstRow, best, query));
  }

  int[] count(StridedMatrix queries, StridedMatrix base, Csr excluded, float[] bars) {
    int[] counts = new int[bars.length];
    scan(
        queries,
        base,
        excluded,
        (query, values, count, _) -> counts[query] += countAbove(values, count, bars[query]));
    return counts;
  }

  private void scan(StridedMatrix queries, StridedMatrix base, Csr excluded, Reader reader) {
    for (int first = 0; first < base.rows(); first += PACKED_ROWS) {
      StridedMatrix part = base.slice(first, Math.min(PACKED_ROWS, base.rows() - first));
      offer(queries, part, first, excluded, reader);
    }
  }

  private void offer(
      StridedMatrix queries, StridedMatrix base, int firstRow, Csr excluded, Reader reader) {
    int depth = base.columns();
    long panelBytes = depth * WIDTH_BYTES;
    long panels = dense.pack(base, true, wholePanels(base.rows()), panelBytes);
    long zeros = memory.zeros.atLeast(TILE_ROW_BYTES);
    long tiles = memory.partialSums.atLeast(workers.threads() * TILE_BYTES);
    workers.forRanges(
        queries.rows(),
        ROWS_PER_TASK,
        (from, to, worker) -> {
          long tile = tiles + worker * TILE_BYTES;
          for (int row = 0; row < base.rows(); row += TILE_COLUMNS) {
            int count = Math.min(TILE_COLUMNS, base.rows() - row);
            long rowBytes = wholePanels(count);
            for (int term = 0; term < depth; term += DEPTH_BLOCK) {
              DenseProducts.sweep(
                  queries.row(from) + (long) term * Float.BYTES,
                  queries.rowBytes(),
                  Float.BYTES,
                  panels + (long) row * depth * Float.BYTES + term * WIDTH_BYTES,
                  WIDTH_BYTES,
                  panelBytes,
                  Math.min(DEPTH_BLOCK, depth - term),
                  to - from,
                  term == 0 ? zeros : tile,
                  term == 0 ? 0 : rowBytes,
                  1,
                  tile,
                  rowBytes);
            }
            for (int query = from; query < to; query++) {
              long values = tile + (query - from) * rowBytes;
              exclude(values, count, firstRow + row, excluded, query);
              reader.read(query, values, count, firstRow + row);
            }
          }
        });
  }

  private static void exclude(long values, int count, int firstRow, Csr excluded, int query) {
    int[] rows = excluded.indices();
    int found = excluded.find(query, firstRow);
    int end = excluded.end(query);
    for (int at = found < 0 ? ~found : found; at < end && rows[at] - firstRow < count; at++) {
      long place = values + (long) (rows[at] - firstRow) * Float.BYTES;
      MEMORY.set(JAVA_FLOAT_UNALIGNED, place, Float.NEGATIVE_INFINITY);
    }
  }

  private static int countAbove(long values, int count, float bar) {
    int above = 0;
    for (int from = 0; from < count; from += Long.SIZE) {
      long start = values + (long) from * Float.BYTES;
      above += Long.bitCount(ValueLoops.above(start, Math.min(Long.SIZE, count - from), bar));
    }
    return above;
  }

  /** Rows arrive in order and must beat a score to pass it, so ties go to the lower row. */
  private static void sift(long values, int count, int firstRow, Nearest best, int query) {
    int[] rows = best.rows();
    float[] scores = best.scores();
    int head = query * best.k();
    int last = head + best.k() - 1;
    for (int from = 0; from < count; from += Long.SIZE) {
      int span = Math.min(Long.SIZE, count - from);
      long start = values + (long) from * Float.BYTES;
      long above = ValueLoops.above(start, span, scores[last]);
      for (; above != 0; above &= above - 1) {
        int lane = Long.numberOfTrailingZeros(above);
        float score = MEMORY.get(JAVA_FLOAT_UNALIGNED, start + (long) lane * Float.BYTES);
        if (score > scores[last]) {
          int place = last;
          for (; place > head && scores[place - 1] < score; place--) {
            scores[place] = scores[place - 1];
            rows[place] = rows[place - 1];
          }
          scores[place] = score;
          rows[place] = firstRow + from + lane;
        }
      }
    }
  }

  private static long wholePanels(int floats) {
    return Math.ceilDiv((long) floats * Float.BYTES, WIDTH_BYTES) * WIDTH_BYTES;
  }
}
