package weft.compute.cpu;

import static weft.compute.RowPieces.FIELDS;
import static weft.compute.RowPieces.WHOLE;

import java.util.Arrays;
import weft.compute.RowPieces;
import weft.compute.StridedMatrix;
import weft.core.Csr;
import weft.core.Workers;

/** Spreads a gather over the workers in batches of pieces, and joins the rows that were cut. */
final class Gather {
  private static final int SHORTEST_PIECE = 1024;
  private static final int TASKS_PER_THREAD = 16;
  private static final int MOST_ITEMS_PER_TASK = 64;

  /** A row of under 2^31 entries is cut into no more pieces than this. */
  private static final int MOST_PIECES_PER_ROW = 46_342;

  /**
   * A sparse matrix's pieces, in batches of about {@link Scratch#BATCH} entries.
   *
   * @param batches batch b has the pieces from {@code batches[b]} up to {@code batches[b + 1]}
   */
  record Plan(RowPieces rows, int[] batches) {
    static Plan of(Csr entries) {
      RowPieces rows = RowPieces.of(entries, SHORTEST_PIECE);
      int[] batches = new int[rows.count() + 1];
      int count = 0;
      for (int piece = 0, load = 0; piece < rows.count(); piece++) {
        load += 1 + rows.to(piece) - rows.from(piece);
        if (load >= Scratch.BATCH || piece == rows.count() - 1) {
          batches[++count] = piece + 1;
          load = 0;
        }
      }
      return new Plan(rows, Arrays.copyOf(batches, count + 1));
    }

    int count() {
      return batches.length - 1;
    }

    /** Lists the row and column of each entry of a batch. */
    void list(int batch, int[] columns, Scratch own) {
      int size = 0;
      for (int piece = batches[batch]; piece < batches[batch + 1]; piece++) {
        size += rows.to(piece) - rows.from(piece);
      }
      own.clear(size);
      for (int piece = batches[batch]; piece < batches[batch + 1]; piece++) {
        for (int entry = rows.from(piece), row = rows.row(piece); entry < rows.to(piece); entry++) {
          own.entries[own.size] = entry;
          own.add(row, columns[entry]);
        }
      }
    }
  }

  /** The terms of a gather. */
  @FunctionalInterface
  interface Terms {
    /** Does what is quicker for a whole batch at once, before its pieces are summed in order. */
    default void prepare(int batch, Scratch own) {}

    /** Writes out = scale start + the terms from {@code from} up to {@code to} of one row. */
    void sum(int row, int from, int to, long start, float scale, long out, Scratch own);
  }

  /** Work on the items from {@code from} up to {@code to}. */
  @FunctionalInterface
  interface RangeTask {
    void run(int from, int to, Scratch own);
  }

  /** Where a gather's sums start and end up. */
  private record Target(
      long starts,
      long startBytes,
      float beta,
      long zeros,
      long slots,
      boolean activate,
      StridedMatrix out) {
    void sum(int[] list, int from, int to, Terms terms, Scratch own) {
      for (int at = FIELDS * from; at < FIELDS * to; at += FIELDS) {
        int row = list[at];
        boolean whole = list[at + 3] == WHOLE;
        long sum = whole ? out.row(row) : slots + list[at + 3] * out.rowBytes();
        terms.sum(
            row,
            list[at + 1],
            list[at + 2],
            whole ? starts + row * startBytes : zeros,
            beta,
            sum,
            own);
        if (activate && whole) {
          ValueLoops.tanh(sum, out.rowBytes());
        }
      }
    }
  }

  private final Workers workers;
  private final CpuMemory memory;
  private final Scratch[] scratch;
  private final int[] counting = new int[MOST_PIECES_PER_ROW];
  private final float[] ones = new float[MOST_PIECES_PER_ROW];

  Gather(Workers workers, CpuMemory memory) {
    this.workers = workers;
    this.memory = memory;
    scratch = new Scratch[workers.threads()];
    Arrays.setAll(scratch, Scratch::new);
    Arrays.setAll(counting, i -> i);
    Arrays.fill(ones, 1);
  }

  int threads() {
    return workers.threads();
  }

  /** The ranges depend on the number of threads, so results must not depend on them. */
  void forRanges(int items, RangeTask task) {
    int grain = Math.clamp(items / (TASKS_PER_THREAD * workers.threads()), 1, MOST_ITEMS_PER_TASK);
    workers.forRanges(items, grain, (from, to, worker) -> task.run(from, to, scratch[worker]));
  }

  /** out = beta addend + the terms, through tanh if {@code activate}. */
  void run(
      Plan plan,
      Terms terms,
      float beta,
      StridedMatrix addend,
      boolean activate,
      StridedMatrix out) {
    long rowBytes = out.rowBytes();
    long zeros = memory.zeros.atLeast(rowBytes);
    long slots = memory.partialSums.atLeast(plan.rows.slots() * rowBytes);
    long startBytes = beta == 0 ? 0 : (long) addend.addendStride() * Float.BYTES;
    Target target =
        new Target(
            beta == 0 ? zeros : addend.address(), startBytes, beta, zeros, slots, activate, out);
    forRanges(
        plan.count(),
        (from, to, own) -> {
          for (int batch = from; batch < to; batch++) {
            terms.prepare(batch, own);
            target.sum(
                plan.rows.pieces(), plan.batches[batch], plan.batches[batch + 1], terms, own);
          }
        });
    Terms partialSums =
        (_, from, to, start, scale, sum, _) ->
            RowLoops.weightedSum(
                slots + from * rowBytes, rowBytes, counting, ones, 0, to - from, start, scale, sum);
    forRanges(
        plan.rows.cutRows(),
        (from, to, own) -> target.sum(plan.rows.merges(), from, to, partialSums, own));
  }
}
