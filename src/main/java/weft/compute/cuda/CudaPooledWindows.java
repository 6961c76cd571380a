package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.DevicePieces.columnTiles;

import weft.compute.Backend;
import weft.compute.ConvolutionOps.PooledWindows;
import weft.compute.Matrix;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.WordPlaces;
import weft.core.Csr;

/** The host side of {@code pooled_windows.cu}. */
abstract sealed class CudaPooledWindows implements PooledWindows {
  final Session session;
  final CudaMemory memory;
  final Csr texts;
  final int window;
  final long offsets;
  final long tokens;
  final long positions;
  final long owners;
  final DevicePieces textPieces;
  final DevicePieces wordPieces;

  private final int columns;

  private CudaPooledWindows(
      Session session, CudaMemory memory, WordPlaces words, int window, int columns) {
    this.session = session;
    this.memory = memory;
    this.window = window;
    this.columns = columns;
    texts = words.texts();
    offsets = memory.upload(texts.offsets());
    tokens = memory.upload(texts.indices());
    positions = memory.upload(words.places().indices());
    owners = memory.upload(words.owners());
    textPieces = new DevicePieces(session, memory, texts);
    wordPieces = new DevicePieces(session, memory, words.places());
  }

  /** Launches the first pass of the gradient of the table at one place of the window. */
  abstract void gatherGradient(long tables, long gradient, int place, StridedMatrix out);

  @Override
  public void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient) {
    long table = checked(tables, out);
    Shapes.same(out, outGradient);
    Shapes.same(tables, tablesGradient);
    for (int r = 0; r < window; r++) {
      StridedMatrix block = memory.allocations.live(tablesGradient.block(r, window));
      gatherGradient(table, memory.allocations.live(outGradient).address(), r, block);
      wordPieces.merge(0, block, false, block);
    }
  }

  /** Returns the tables' address. */
  final long checked(Matrix tables, Matrix out) {
    Shapes.pooledWindows(texts, window, columns, tables, out);
    return memory.allocations.live(tables).address();
  }

  static final class Mean extends CudaPooledWindows {
    Mean(Session session, CudaMemory memory, WordPlaces words, int window, int columns) {
      super(session, memory, words, window, columns);
    }

    @Override
    public void forward(Matrix tables, Matrix means) {
      StridedMatrix out = memory.allocations.live(means);
      session.launch(
          "mean_windows",
          columnTiles(textPieces.count, out),
          textPieces.address,
          textPieces.count,
          offsets,
          tokens,
          checked(tables, out),
          texts.columns(),
          window,
          textPieces.slots(out),
          out.address(),
          vectors(out));
      textPieces.merge(0, out, false, out);
    }

    @Override
    void gatherGradient(long tables, long gradient, int place, StridedMatrix out) {
      session.launch(
          "mean_windows_backward",
          columnTiles(wordPieces.count, out),
          wordPieces.address,
          wordPieces.count,
          offsets,
          positions,
          owners,
          place,
          tokens,
          tables,
          texts.columns(),
          window,
          gradient,
          wordPieces.slots(out),
          out.address(),
          vectors(out));
    }
  }

  static final class Max extends CudaPooledWindows {
    private final Backend ops;

    /** The winning positions of each text, and then of each piece of a cut one. */
    private final StridedMatrix winners;

    Max(
        Backend ops,
        Session session,
        CudaMemory memory,
        WordPlaces words,
        int window,
        int columns) {
      super(session, memory, words, window, columns);
      this.ops = ops;
      winners = memory.matrix(texts.rows() + textPieces.slots, columns);
    }

    @Override
    public void forward(Matrix tables, Matrix largest) {
      StridedMatrix out = memory.allocations.live(largest);
      long slots = textPieces.slots(out);
      long slotWinners = winners.row(texts.rows());
      session.launch(
          "max_windows",
          columnTiles(textPieces.count, out),
          textPieces.address,
          textPieces.count,
          offsets,
          tokens,
          checked(tables, out),
          texts.columns(),
          window,
          slots,
          slotWinners,
          out.address(),
          winners.address(),
          vectors(out));
      session.launch(
          "max_windows_merge",
          columnTiles(textPieces.cutRows, out),
          textPieces.merges,
          textPieces.cutRows,
          slots,
          slotWinners,
          out.address(),
          winners.address(),
          vectors(out));
    }

    @Override
    public void backward(Matrix tables, Matrix out, Matrix outGradient, Matrix tablesGradient) {
      ops.activationBackward(out, outGradient);
      super.backward(tables, out, outGradient, tablesGradient);
    }

    @Override
    void gatherGradient(long tables, long gradient, int place, StridedMatrix out) {
      session.launch(
          "max_windows_backward",
          columnTiles(wordPieces.count, out),
          wordPieces.address,
          wordPieces.count,
          offsets,
          positions,
          owners,
          place,
          winners.address(),
          gradient,
          wordPieces.slots(out),
          out.address(),
          vectors(out));
    }
  }
}
