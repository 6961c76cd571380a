package weft.compute.cpu;

import static weft.compute.RowPieces.WHOLE;
import static weft.compute.cpu.Lanes.MEMORY;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import weft.compute.Matrix;
import weft.compute.MutualOps.Form;
import weft.compute.MutualOps.Mutual;
import weft.compute.PairPlan;
import weft.compute.PairPlan.Piece;
import weft.compute.StridedMatrix;
import weft.core.Csr;

/** Mutual attention on the CPU. A worker takes one text and some of its pairs. */
final class CpuMutual implements Mutual {
  private static final int SHORTEST_PIECE = 64;

  private final CpuMemory memory;
  private final Gather gather;
  private final PairPlan plan;
  private final Form form;
  private final float[] weights;
  private final float[] slopes;
  private long zeros;

  @FunctionalInterface
  private interface PieceTask {
    void run(Piece piece, ScoreTile tile, Scratch own);
  }

  CpuMutual(CpuMemory memory, Gather gather, Form form, int[] offsets, int[] sides) {
    this.memory = memory;
    this.gather = gather;
    this.form = form;
    plan = PairPlan.of(form, offsets, sides, SHORTEST_PIECE);
    weights = new float[plan.slotCount()];
    slopes = new float[plan.slotCount() + ScoreTile.WORDS];
  }

  @Override
  public void forward(Matrix queries, Matrix words, Matrix out) {
    plan.requireShapes(queries, words, out);
    StridedMatrix q = live(queries);
    StridedMatrix x = live(words);
    StridedMatrix means = live(out);
    forPieces(
        x,
        (piece, tile, own) -> {
          boolean owned = false;
          for (int entry = piece.from(); entry < piece.to(); entry++) {
            int side = plan.sidesByText()[entry];
            if (!form.asks(side)) {
              continue;
            }
            if (!owned) {
              tile.own(q, piece.firstRow(), piece.length());
              owned = true;
            }
            tile.sum(x, plan.firstRow(side ^ 1), plan.length(side ^ 1));
            pool(side ^ 1, tile.otherSums, x, means, own);
            if (form == Form.TANH) {
              pool(side, tile.ownSums, x, means, own);
            }
          }
        });
  }

  @Override
  public float[] weights() {
    return weights.clone();
  }

  @Override
  public void backward(
      Matrix queries,
      Matrix words,
      Matrix outGradient,
      Matrix queryGradient,
      @Nullable Matrix wordGradient) {
    plan.requireShapes(queries, words, outGradient);
    plan.requireGradients(words, queryGradient, wordGradient);
    StridedMatrix x = live(words);
    StridedMatrix pull = live(outGradient);
    gather.forRanges(
        pull.rows(),
        (from, to, own) -> {
          for (int side = from; side < to; side++) {
            findSlopes(side, x, pull, own);
          }
        });
    gatherGradient(true, live(queries), x, pull, live(queryGradient));
    if (wordGradient != null) {
      gatherGradient(false, x, live(queries), pull, live(wordGradient));
    }
  }

  /** Turns a side's sums into its weights, and writes its weighted mean. */
  private void pool(int side, float[] sums, StridedMatrix x, StridedMatrix out, Scratch own) {
    int length = plan.length(side);
    int facing = plan.length(side ^ 1);
    own.clear(length);
    float[] masses = own.weights;
    if (facing == 0) {
      Arrays.fill(masses, 0, length, 1);
    } else if (form == Form.TANH) {
      // A mean of tanh is at most 1, which serves as the softmax's shift.
      for (int word = 0; word < length; word++) {
        masses[word] = sums[word] / facing - 1;
      }
      ValueLoops.decay(masses, masses, length);
    } else {
      System.arraycopy(sums, 0, masses, 0, length);
    }
    float total = 0;
    for (int word = 0; word < length; word++) {
      total += masses[word];
      own.right[word] = word;
    }
    for (int word = 0; word < length; word++) {
      masses[word] /= total;
    }
    System.arraycopy(masses, 0, weights, plan.slots()[side], length);
    sumListed(x.row(plan.firstRow(side)), x.rowBytes(), length, own, out.row(side));
  }

  /** The slope at each word's sum over the other text. */
  private void findSlopes(int side, StridedMatrix x, StridedMatrix pull, Scratch own) {
    int length = plan.length(side);
    int slot = plan.slots()[side];
    own.clear(length);
    for (int word = 0; word < length; word++) {
      own.add(word, 0);
    }
    own.score(x.row(plan.firstRow(side)), pull.row(side), x.rowBytes());
    float mean = 0;
    for (int word = 0; word < length; word++) {
      mean += weights[slot + word] * own.dots[word];
    }
    float share = 1f / Math.max(1, plan.length(side ^ 1));
    for (int word = 0; word < length; word++) {
      float factor = form == Form.TANH ? weights[slot + word] : 1;
      slopes[slot + word] = factor * share * (own.dots[word] - mean);
    }
  }

  private void gatherGradient(
      boolean ofQueries,
      StridedMatrix table,
      StridedMatrix other,
      StridedMatrix pull,
      StridedMatrix out) {
    long rowBytes = out.rowBytes();
    long partials = memory.partialSums.atLeast(plan.partialRows() * rowBytes);
    forPieces(
        table,
        (piece, tile, own) -> {
          long sums =
              piece.partialRow() == WHOLE
                  ? out.row(piece.firstRow())
                  : partials + piece.partialRow() * rowBytes;
          if (ofQueries) {
            MEMORY.asSlice(sums, piece.length() * rowBytes).fill((byte) 0);
          } else {
            throughMeans(piece, pull, own, sums);
          }
          boolean owned = false;
          for (int entry = piece.from(); entry < piece.to(); entry++) {
            int side = plan.sidesByText()[entry];
            if (form.asks(side) != ofQueries) {
              continue;
            }
            if (!owned) {
              tile.own(table, piece.firstRow(), piece.length());
              owned = true;
            }
            int facing = side ^ 1;
            tile.addGradient(
                other,
                plan.firstRow(facing),
                plan.length(facing),
                slopes,
                plan.slots()[side],
                plan.slots()[facing],
                sums);
          }
        });
    Csr merges = plan.merges();
    gather.forRanges(
        merges.rows(),
        (from, to, _) -> {
          for (int row = from; row < to; row++) {
            RowLoops.weightedSum(
                partials,
                rowBytes,
                merges.indices(),
                merges.values(),
                merges.start(row),
                merges.end(row),
                zeros,
                0,
                out.row(plan.mergedRows()[row]));
          }
        });
  }

  /** Writes the gradient that reaches a text's words through its weighted means. */
  private void throughMeans(Piece piece, StridedMatrix pull, Scratch own, long sums) {
    int count = piece.to() - piece.from();
    own.clear(count);
    System.arraycopy(plan.sidesByText(), piece.from(), own.right, 0, count);
    for (int word = 0; word < piece.length(); word++) {
      for (int i = 0; i < count; i++) {
        own.weights[i] = weights[plan.slots()[own.right[i]] + word];
      }
      long sum = sums + word * pull.rowBytes();
      sumListed(pull.address(), pull.rowBytes(), count, own, sum);
    }
  }

  private void sumListed(long table, long rowBytes, int count, Scratch own, long out) {
    RowLoops.weightedSum(table, rowBytes, own.right, own.weights, 0, count, zeros, 0, out);
  }

  private void forPieces(StridedMatrix table, PieceTask task) {
    int longest = plan.longestText();
    long bytes = ScoreTile.bytes(longest, table.columns());
    long space = memory.packedOperand.atLeast(gather.threads() * bytes);
    zeros = memory.zeros.atLeast(Math.max(table.rowBytes(), DenseTile.WIDTH_BYTES));
    ScoreTile[] tiles = new ScoreTile[gather.threads()];
    Arrays.setAll(
        tiles,
        worker -> new ScoreTile(form, longest, table.columns(), space + worker * bytes, zeros));
    gather.forRanges(
        plan.pieceCount(),
        (from, to, own) -> {
          for (int piece = from; piece < to; piece++) {
            task.run(plan.piece(piece), tiles[own.worker], own);
          }
        });
  }

  private StridedMatrix live(Matrix matrix) {
    return memory.allocations.live(matrix);
  }
}
