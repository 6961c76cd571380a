package weft.compute.cpu;

import static weft.compute.RowPieces.FIELDS;
import static weft.compute.RowPieces.WHOLE;

import java.util.Arrays;
import weft.compute.RowPieces;
import weft.compute.StridedMatrix;
import weft.core.Workers;

/** Spreads a gather over the workers piece by piece, and joins the rows that were cut. */
final class Gather {
  static final int SHORTEST_PIECE = 2048;

  private static final int TASKS_PER_THREAD = 16;
  private static final int MOST_ITEMS_PER_TASK = 256;

  /** A row of under 2^31 entries is cut into no more pieces than this. */
  private static final int MOST_PIECES_PER_ROW = 46_342;

  /** Writes out = scale start + the terms from {@code from} up to {@code to} of one row. */
  @FunctionalInterface
  interface Terms {
    void sum(int piece, int row, int from, int to, long start, float scale, long out, Scratch own);
  }

  /** Work on one item that needs no joining. */
  @FunctionalInterface
  interface ItemTask {
    void run(int item, Scratch own);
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
    Arrays.setAll(scratch, _ -> new Scratch());
    Arrays.setAll(counting, i -> i);
    Arrays.fill(ones, 1);
  }

  void forEach(int items, ItemTask task) {
    int grain = Math.clamp(items / (TASKS_PER_THREAD * workers.threads()), 1, MOST_ITEMS_PER_TASK);
    workers.forRanges(
        items,
        grain,
        (from, to, worker) -> {
          for (int item = from; item < to; item++) {
            task.run(item, scratch[worker]);
          }
        });
  }

  /** out = beta addend + the terms, through tanh if {@code activate}. */
  void run(
      RowPieces plan,
      Terms terms,
      float beta,
      StridedMatrix addend,
      boolean activate,
      StridedMatrix out) {
    long rowBytes = out.rowBytes();
    long zeros = memory.zeros.atLeast(rowBytes);
    long slots = memory.partialSums.atLeast(plan.slots() * rowBytes);
    long starts = beta == 0 ? zeros : addend.address();
    long startBytes = beta == 0 ? 0 : (long) addend.addendStride() * Float.BYTES;
    Terms partialSums =
        (_, _, from, to, start, scale, sum, _) ->
            RowLoops.weightedSum(
                slots + from * rowBytes, rowBytes, counting, ones, 0, to - from, start, scale, sum);
    for (int pass = 0; pass < 2; pass++) {
      int[] list = pass == 0 ? plan.pieces() : plan.merges();
      Terms passTerms = pass == 0 ? terms : partialSums;
      forEach(
          list.length / FIELDS,
          (piece, own) -> {
            int at = FIELDS * piece;
            int row = list[at];
            boolean whole = list[at + 3] == WHOLE;
            long start = whole ? starts + row * startBytes : zeros;
            long sum = whole ? out.row(row) : slots + list[at + 3] * rowBytes;
            passTerms.sum(piece, row, list[at + 1], list[at + 2], start, beta, sum, own);
            if (activate && whole) {
              ValueLoops.tanh(sum, rowBytes);
            }
          });
    }
  }
}
