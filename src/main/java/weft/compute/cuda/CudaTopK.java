package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.stride;

import java.lang.foreign.MemorySegment;
import weft.compute.Nearest;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;

/** Scores a tile of queries by base rows with the dense product, and sifts it into their lists. */
final class CudaTopK {
  /** A tile is tall, because a query has only one warp. It takes 64 MB at most. */
  private static final int TILE_ROWS = 8192;

  private static final int TILE_COLUMNS = 2048;

  private final Session session;
  private final CudaMemory memory;
  private final CudaProducts products;

  CudaTopK(Session session, CudaMemory memory, CudaProducts products) {
    this.session = session;
    this.memory = memory;
    this.products = products;
  }

  void find(StridedMatrix queries, StridedMatrix base, Nearest best) {
    for (int first = 0; best.k() > 0 && first < queries.rows(); first += TILE_ROWS) {
      find(queries.slice(first, Math.min(TILE_ROWS, queries.rows() - first)), base, best, first);
    }
  }

  private void find(StridedMatrix queries, StridedMatrix base, Nearest best, int firstQuery) {
    int height = queries.rows();
    long tileBytes = (long) height * stride(Math.min(TILE_COLUMNS, base.rows())) * Float.BYTES;
    long listBytes = (long) height * best.k() * Float.BYTES;
    long tile = memory.scratch(tileBytes + 2 * listBytes);
    long rows = tile + tileBytes;
    long scores = rows + listBytes;
    for (int first = 0; first < base.rows(); first += TILE_COLUMNS) {
      int count = Math.min(TILE_COLUMNS, base.rows() - first);
      StridedMatrix out = new StridedMatrix(base.allocation(), tile, height, count, stride(count));
      products.multiply(queries, base.slice(first, count), true, 0, out);
      session.launch(
          "top_k",
          Grid.ofWarps(height),
          tile,
          out.stride(),
          height,
          count,
          first,
          best.k(),
          rows,
          scores);
    }
    long place = (long) firstQuery * best.k() * Float.BYTES;
    memory.download(rows, MemorySegment.ofArray(best.rows()).asSlice(place, listBytes));
    memory.download(scores, MemorySegment.ofArray(best.scores()).asSlice(place, listBytes));
  }
}
