package weft.compute.cpu;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT_UNALIGNED;
import static java.lang.foreign.ValueLayout.JAVA_INT_UNALIGNED;
import static weft.compute.RowPieces.FIELDS;
import static weft.compute.RowPieces.WHOLE;
import static weft.compute.cpu.Lanes.MEMORY;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.ConvolutionOps.PooledWindows;
import weft.compute.Matrix;
import weft.compute.RowPieces;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.WordPlaces;
import weft.core.Csr;

/** Texts gather their positions, and words their gradients. A worker holds one row of H. */
abstract sealed class CpuPooledWindows implements PooledWindows {
  /** Between two workers' rows, so that neither's prefetcher takes the other's lines. */
  private static final int ROWS_PER_WORKER = 8;

  final CpuMemory memory;
  final Gather gather;
  final Csr texts;
  final Gather.Plan textPlan;
  final long rowBytes;
  final long zeros;

  private final WordPlaces words;
  private final Gather.Plan wordPlan;
  private final int window;
  private final float[] ones;
  private final StridedMatrix sums;

  private CpuPooledWindows(
      CpuMemory memory, Gather gather, WordPlaces words, int window, int columns) {
    this.memory = memory;
    this.gather = gather;
    this.words = words;
    this.window = window;
    texts = words.texts();
    textPlan = Gather.Plan.of(texts);
    wordPlan = Gather.Plan.of(words.places());
    ones = new float[window];
    Arrays.fill(ones, 1);
    sums = memory.matrix(gather.threads() * ROWS_PER_WORKER, columns);
    rowBytes = sums.rowBytes();
    zeros = memory.matrix(1, columns).address();
  }

  /** Adds one position's gradient, taken back through its tanh, to {@code sum}. */
  abstract void addGradient(
      long tables, StridedMatrix gradient, int text, int position, long sum, Scratch own);

  @Override
  public void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient) {
    long table = checked(tables, out);
    Shapes.same(out, outGradient);
    Shapes.same(tables, tablesGradient);
    StridedMatrix gradient = memory.allocations.live(outGradient);
    for (int r = 0; r < window; r++) {
      int place = r;
      Gather.Terms terms =
          (_, from, to, _, _, sum, own) -> {
            copyRow(zeros, sum);
            for (int entry = from; entry < to; entry++) {
              int text = words.owners()[entry];
              int position = words.places().indices()[entry] - place;
              if (position >= texts.start(text)) {
                addGradient(table, gradient, text, position, sum, own);
              }
            }
          };
      StridedMatrix block = memory.allocations.live(tablesGradient.block(r, window));
      gather.run(wordPlan, terms, 0, block, false, block);
    }
  }

  /** Returns the tables' address. */
  final long checked(Matrix tables, Matrix out) {
    Shapes.pooledWindows(texts, window, memory.allocations.live(sums).columns(), tables, out);
    return memory.allocations.live(tables).address();
  }

  /** Returns the worker's row, which now holds the window's sum at a position. */
  final long windowSum(long tables, int text, int position, Scratch own) {
    int places = Math.min(window, texts.end(text) - position);
    own.clear(places);
    for (int r = 0; r < places; r++) {
      own.right[r] = r * texts.columns() + texts.indices()[position + r];
    }
    long sum = sums.row(own.worker * ROWS_PER_WORKER);
    RowLoops.weightedSum(tables, rowBytes, own.right, ones, 0, places, zeros, 0, sum);
    return sum;
  }

  final void copyRow(long from, long to) {
    MemorySegment.copy(MEMORY, from, MEMORY, to, rowBytes);
  }

  /** The backward pass computes each row of H again. */
  static final class Mean extends CpuPooledWindows {
    Mean(CpuMemory memory, Gather gather, WordPlaces words, int window, int columns) {
      super(memory, gather, words, window, columns);
    }

    @Override
    public void forward(Matrix tables, Matrix out) {
      long table = checked(tables, out);
      Gather.Terms terms =
          (text, from, to, _, _, sum, own) -> {
            copyRow(zeros, sum);
            for (int position = from; position < to; position++) {
              long row = activated(table, text, position, own);
              PoolingLoops.addShare(row, 1f / texts.length(text), sum, rowBytes);
            }
          };
      StridedMatrix means = memory.allocations.live(out);
      gather.run(textPlan, terms, 0, means, false, means);
    }

    @Override
    void addGradient(
        long tables, StridedMatrix gradient, int text, int position, long sum, Scratch own) {
      long row = activated(tables, text, position, own);
      PoolingLoops.addThroughTanh(gradient.row(text), 1f / texts.length(text), row, sum, rowBytes);
    }

    private long activated(long tables, int text, int position, Scratch own) {
      long row = windowSum(tables, text, position, own);
      ValueLoops.tanh(row, rowBytes);
      return row;
    }
  }

  /** tanh keeps the order, so only the largest sums go through it. */
  static final class Max extends CpuPooledWindows {
    private final Backend ops;
    private final long lowest;

    /** The winning positions of each text, and then of each piece of a cut one. */
    private final StridedMatrix winners;

    Max(Backend ops, CpuMemory memory, Gather gather, WordPlaces words, int window, int columns) {
      super(memory, gather, words, window, columns);
      this.ops = ops;
      winners = memory.matrix(texts.rows() + textPlan.rows().slots(), columns);
      lowest = memory.matrix(1, columns).address();
      for (long at = 0; at < rowBytes; at += Float.BYTES) {
        MEMORY.set(JAVA_FLOAT_UNALIGNED, lowest + at, Float.NEGATIVE_INFINITY);
      }
    }

    @Override
    public void forward(Matrix tables, Matrix out) {
      long table = checked(tables, out);
      StridedMatrix best = memory.allocations.live(out);
      RowPieces pieces = textPlan.rows();
      long slots = memory.partialSums.atLeast(pieces.slots() * rowBytes);
      gather.forRanges(
          pieces.count(),
          (from, to, own) -> {
            for (int piece = from; piece < to; piece++) {
              scan(table, piece, slots, best, own);
            }
          });
      gather.forRanges(
          pieces.cutRows(),
          (from, to, _) -> {
            int[] merges = pieces.merges();
            for (int at = FIELDS * from; at < FIELDS * to; at += FIELDS) {
              join(merges[at], merges[at + 1], merges[at + 2], slots, best.row(merges[at]));
            }
          });
    }

    @Override
    public void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient) {
      ops.activationBackward(out, outGradient);
      super.backward(tables, out, outGradient, tablesGradient);
    }

    @Override
    void addGradient(
        long tables, StridedMatrix gradient, int text, int position, long sum, Scratch own) {
      PoolingLoops.addWon(gradient.row(text), position, winners.row(text), sum, rowBytes);
    }

    private void scan(long tables, int piece, long slots, StridedMatrix out, Scratch own) {
      RowPieces pieces = textPlan.rows();
      int text = pieces.row(piece);
      int slot = pieces.pieces()[FIELDS * piece + 3];
      long best = slot == WHOLE ? out.row(text) : slots + slot * rowBytes;
      long won = winners.row(slot == WHOLE ? text : texts.rows() + slot);
      copyRow(texts.length(text) == 0 ? zeros : lowest, best);
      for (int position = pieces.from(piece); position < pieces.to(piece); position++) {
        long sum = windowSum(tables, text, position, own);
        PoolingLoops.keepLarger(sum, position, best, won, rowBytes);
      }
      if (slot == WHOLE) {
        ValueLoops.tanh(best, rowBytes);
      }
    }

    /** In scalars, since a slot stands for a thousand positions. */
    private void join(int text, int firstSlot, int endSlot, long slots, long best) {
      copyRow(lowest, best);
      for (int slot = firstSlot; slot < endSlot; slot++) {
        for (long at = 0; at < rowBytes; at += Float.BYTES) {
          float value = MEMORY.get(JAVA_FLOAT_UNALIGNED, slots + slot * rowBytes + at);
          if (value > MEMORY.get(JAVA_FLOAT_UNALIGNED, best + at)) {
            int position = MEMORY.get(JAVA_INT_UNALIGNED, winners.row(texts.rows() + slot) + at);
            MEMORY.set(JAVA_FLOAT_UNALIGNED, best + at, value);
            MEMORY.set(JAVA_INT_UNALIGNED, winners.row(text) + at, position);
          }
        }
      }
      ValueLoops.tanh(best, rowBytes);
    }
  }
}
