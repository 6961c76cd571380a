package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.allVectors;
import static weft.compute.cuda.CudaMemory.vectors;
import static weft.compute.cuda.Session.bits;

import java.util.Optional;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;

/** Chooses how each dense product runs: on small tiles, on large ones, or in cuBLAS. */
final class CudaProducts {
  /** {@code kQuadSide} and {@code kDepth} of {@code dense_tile.cuh}. */
  private static final int QUAD_SIDE = 64;

  private static final int DEPTH = 16;

  private static final int FEWEST_ROWS_PER_PART = 4 * DEPTH;

  private final Session session;
  private final CudaMemory memory;
  private final CudaBackend.Tuning tuning;
  private boolean triedBlas;
  private Optional<Blas> blas = Optional.empty();

  CudaProducts(Session session, CudaMemory memory, CudaBackend.Tuning tuning) {
    this.session = session;
    this.memory = memory;
    this.tuning = tuning;
  }

  void multiply(
      StridedMatrix a, StridedMatrix b, boolean transposeB, float beta, StridedMatrix out) {
    if (ranInBlas(a, false, b, transposeB, beta, out)) {
      return;
    }
    int quads = quads(out, 1);
    session.launch(
        (transposeB ? "product_by_transpose_" : "dense_product_") + quads,
        tiles(out, quads, 1),
        a.address(),
        vectors(a),
        b.address(),
        vectors(b),
        out.rows(),
        out.columns(),
        a.columns(),
        bits(beta),
        out.address(),
        vectors(out));
  }

  void transposeMultiply(StridedMatrix a, StridedMatrix b, StridedMatrix out) {
    if (ranInBlas(a, true, b, false, 0, out)) {
      return;
    }
    int quads = quads(out, Math.ceilDiv(a.rows(), FEWEST_ROWS_PER_PART));
    long wantedParts = Math.ceilDiv(tuning.blocksToFill(), blocks(tiles(out, quads, 1)));
    int partRows = (int) Math.max(FEWEST_ROWS_PER_PART, Math.ceilDiv(a.rows(), wantedParts));
    int parts = Math.ceilDiv(a.rows(), partRows);
    long partials = memory.scratch(parts * out.bytes());
    session.launch(
        "transpose_product_" + quads,
        tiles(out, quads, parts),
        a.address(),
        vectors(a),
        b.address(),
        out.rows(),
        out.columns(),
        a.rows(),
        partRows,
        partials,
        vectors(out));
    session.launch(
        "add_parts",
        Grid.ofThreads(allVectors(out)),
        partials,
        parts,
        allVectors(out),
        out.address());
  }

  void convolve(
      StridedMatrix pooled,
      StridedMatrix kernel,
      StridedMatrix bias,
      int window,
      StridedMatrix out) {
    int quads = quads(out, 1);
    session.launch(
        "text_convolution_" + quads,
        tiles(out, quads, 1),
        pooled.address(),
        vectors(pooled),
        kernel.address(),
        bias.address(),
        window,
        out.rows(),
        out.columns(),
        pooled.columns(),
        out.address(),
        vectors(out));
  }

  void close() {
    blas.ifPresent(Blas::close);
  }

  private boolean ranInBlas(
      StridedMatrix a,
      boolean transposeA,
      StridedMatrix b,
      boolean transposeB,
      float beta,
      StridedMatrix out) {
    double flops = 2.0 * a.rows() * a.columns() * out.columns();
    if (flops == 0 || flops < tuning.flopsForBlas()) {
      return false;
    }
    if (!triedBlas) {
      triedBlas = true;
      blas = Blas.open(session, memory);
    }
    blas.ifPresent(library -> library.multiply(a, transposeA, b, transposeB, beta, out));
    return blas.isPresent();
  }

  /**
   * Large tiles read half as much, and are taken once there are enough of them to fill the card.
   */
  private int quads(StridedMatrix out, int parts) {
    boolean wide = out.columns() > QUAD_SIDE && out.rows() > QUAD_SIDE;
    return wide && blocks(tiles(out, 2, parts)) >= tuning.blocksToFill() ? 2 : 1;
  }

  private static Grid tiles(StridedMatrix out, int quads, int parts) {
    int side = quads * QUAD_SIDE;
    return new Grid(Math.ceilDiv(out.rows(), side), Math.ceilDiv(out.columns(), side), parts);
  }

  private static long blocks(Grid grid) {
    return grid.x() * grid.y() * grid.z();
  }
}
