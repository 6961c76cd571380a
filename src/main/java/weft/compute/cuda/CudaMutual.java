package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;

import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import weft.compute.Allocations.Allocation;
import weft.compute.Matrix;
import weft.compute.MutualOps.Form;
import weft.compute.MutualOps.Mutual;
import weft.compute.PairPlan;
import weft.compute.RowPieces;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;

/** Mutual attention on a card: {@code mutual_attention.cu} and {@code mutual_gradient.cu}. */
final class CudaMutual implements Mutual {
  /** {@code kMmaRows} of the kernels. */
  private static final int STRIP = 16;

  private static final int SHORTEST_PIECE = 16;

  private final Session session;
  private final CudaMemory memory;
  private final PairPlan plan;
  private final boolean isTanh;
  private final int count;
  private final long sides;
  private final long sidesByText;
  private final long pieces;
  private final long merges;
  private final long mergedTerms;
  private final long weights;
  private final long slopes;
  private final long logSums;
  private final long centres;
  private final Allocation lifetime;

  CudaMutual(Session session, CudaMemory memory, Form form, int[] offsets, int[] texts) {
    this.session = session;
    this.memory = memory;
    plan = PairPlan.of(form, offsets, texts, SHORTEST_PIECE);
    isTanh = form == Form.TANH;
    count = texts.length;
    int[] listed = new int[Math.multiplyExact(3, count)];
    for (int side = 0, at = 0; side < count; side++) {
      listed[at++] = plan.firstRow(side);
      listed[at++] = plan.length(side);
      listed[at++] = plan.slots()[side];
    }
    sides = memory.upload(listed);
    sidesByText = memory.upload(plan.sidesByText());
    pieces = memory.upload(plan.pieces());
    merges = memory.upload(listMerges());
    mergedTerms = memory.upload(plan.merges().indices());
    long bytes = (long) plan.slotCount() * Float.BYTES;
    weights = memory.reserve((isTanh ? 2 : 4) * bytes);
    slopes = weights + bytes;
    logSums = slopes + bytes;
    centres = logSums + bytes;
    lifetime = memory.allocations.add(() -> {});
  }

  @Override
  public void forward(Matrix queries, Matrix words, Matrix out) {
    plan.requireShapes(queries, words, out);
    long q = live(queries).address();
    long x = live(words).address();
    int stride = vectors(live(words));
    Grid bySide = Grid.ofWarps(count);
    if (isTanh) {
      session.launch(
          "mutual_tanh_sums", Grid.ofWarps(count / 2), sides, count, q, x, stride, weights);
    } else {
      session.launch("mutual_softmax_sums", bySide, sides, count, q, x, stride, weights, logSums);
    }
    long means = live(out).address();
    session.launch("mutual_pool", bySide, sides, count, isTanh ? 1 : 0, x, stride, weights, means);
  }

  @Override
  public float[] weights() {
    lifetime.requireLiveIn(memory.allocations);
    return memory.downloadFloats(weights, plan.slotCount());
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
    long q = live(queries).address();
    long x = live(words).address();
    long pull = live(outGradient).address();
    int stride = vectors(live(words));
    Grid bySide = Grid.ofWarps(count);
    session.launch(
        "mutual_word_slopes",
        bySide,
        sides,
        count,
        isTanh ? 1 : 0,
        x,
        stride,
        weights,
        pull,
        slopes);
    if (isTanh) {
      gather("mutual_tanh_query_gradient", q, x, pull, live(queryGradient));
    } else {
      session.launch(
          "mutual_softmax_centres", bySide, sides, count, q, x, stride, logSums, slopes, centres);
      gather("mutual_softmax_query_gradient", q, x, pull, live(queryGradient));
    }
    if (wordGradient != null) {
      gather("mutual_tanh_word_gradient", x, q, pull, live(wordGradient));
    }
  }

  private void gather(String kernel, long own, long other, long pull, StridedMatrix out) {
    long partials = memory.scratch(plan.partialRows() * out.rowBytes());
    Grid tiles = DevicePieces.columnTiles(plan.pieceCount(), out);
    session.launch(
        kernel,
        new Grid(tiles.x(), tiles.y(), Math.ceilDiv(plan.longestText(), STRIP)),
        pieces,
        plan.pieceCount(),
        sidesByText,
        sides,
        own,
        other,
        vectors(out),
        isTanh ? weights : logSums,
        isTanh ? slopes : centres,
        slopes,
        pull,
        partials,
        out.address());
    int merged = plan.mergedRows().length;
    session.launch(
        "mutual_merge",
        DevicePieces.columnTiles(merged, out),
        merges,
        merged,
        mergedTerms,
        partials,
        out.address(),
        vectors(out));
  }

  /** As the kernels' {@code Piece}s. */
  private int[] listMerges() {
    IntStream.Builder listed = IntStream.builder();
    for (int i = 0; i < plan.mergedRows().length; i++) {
      listed.add(plan.mergedRows()[i]).add(plan.merges().start(i)).add(plan.merges().end(i));
      listed.add(RowPieces.WHOLE);
    }
    return listed.build().toArray();
  }

  private StridedMatrix live(Matrix matrix) {
    lifetime.requireLiveIn(memory.allocations);
    return memory.allocations.live(matrix);
  }
}
