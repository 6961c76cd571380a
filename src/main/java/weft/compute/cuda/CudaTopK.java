package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.stride;

import java.lang.foreign.MemorySegment;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import weft.compute.Nearest;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;
import weft.core.Csr;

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

  void find(StridedMatrix queries, StridedMatrix base, Csr excluded, Nearest best) {
    int k = best.k();
    for (int first = 0; k > 0 && first < queries.rows(); first += TILE_ROWS) {
      int height = Math.min(TILE_ROWS, queries.rows() - first);
      long listBytes = (long) height * k * Float.BYTES;
      Band band = new Band(queries.slice(first, height), first, base, excluded, 2 * listBytes);
      long rows = band.results;
      long scores = rows + listBytes;
      band.scan("top_k", k, rows, scores);
      long place = (long) first * k * Float.BYTES;
      memory.download(rows, MemorySegment.ofArray(best.rows()).asSlice(place, listBytes));
      memory.download(scores, MemorySegment.ofArray(best.scores()).asSlice(place, listBytes));
    }
  }

  int[] count(StridedMatrix queries, StridedMatrix base, Csr excluded, float[] bars) {
    int[] counts = new int[bars.length];
    for (int first = 0; base.rows() > 0 && first < queries.rows(); first += TILE_ROWS) {
      int height = Math.min(TILE_ROWS, queries.rows() - first);
      long bytes = (long) height * Float.BYTES;
      long place = (long) first * Float.BYTES;
      Band band = new Band(queries.slice(first, height), first, base, excluded, 2 * bytes);
      long barsAddress = band.results + bytes;
      memory.upload(MemorySegment.ofArray(bars).asSlice(place), 1, barsAddress, 1, bytes);
      band.scan("count_above", barsAddress, band.results);
      memory.download(band.results, MemorySegment.ofArray(counts).asSlice(place, bytes));
    }
    return counts;
  }

  /** A tile's height of queries, with scratch space for the tile, the results and exclusions. */
  private final class Band {
    final long results;
    private final StridedMatrix queries;
    private final StridedMatrix base;
    private final long tile;
    private final long offsets;
    private final long excludedRows;
    private final boolean excludes;

    Band(StridedMatrix queries, int first, StridedMatrix base, Csr excluded, long resultBytes) {
      this.base = base;
      int height = queries.rows();
      Csr own = excluded.select(IntStream.range(first, first + height).toArray());
      long tileBytes = (long) height * stride(Math.min(TILE_COLUMNS, base.rows())) * Float.BYTES;
      long offsetBytes = (height + 1L) * Integer.BYTES;
      long rowBytes = (long) own.entries() * Integer.BYTES;
      // Every tile reads the queries, so those in host memory cross to the card once.
      long queryBytes = memory.space.isOnHost(queries.address()) ? queries.bytes() : 0;
      long start = memory.scratch(queryBytes + tileBytes + resultBytes + offsetBytes + rowBytes);
      memory.copy(queries.address(), start, queryBytes);
      this.queries = queryBytes == 0 ? queries : queries.movedTo(start);
      tile = start + queryBytes;
      results = tile + tileBytes;
      offsets = results + resultBytes;
      excludedRows = offsets + offsetBytes;
      excludes = own.entries() > 0;
      if (excludes) {
        memory.upload(own.offsets(), offsets);
        memory.upload(own.indices(), excludedRows);
      }
    }

    /** Runs a kernel on each tile of scores in turn. */
    void scan(String kernel, long... arguments) {
      for (int first = 0; first < base.rows(); first += TILE_COLUMNS) {
        int count = Math.min(TILE_COLUMNS, base.rows() - first);
        StridedMatrix out =
            new StridedMatrix(base.allocation(), tile, queries.rows(), count, stride(count));
        products.multiply(queries, base.slice(first, count), true, 0, out);
        if (excludes) {
          launch("exclude_scores", out, first, offsets, excludedRows);
        }
        launch(kernel, out, first, arguments);
      }
    }

    private void launch(String kernel, StridedMatrix scores, int firstRow, long... more) {
      LongStream shape =
          LongStream.of(tile, scores.stride(), scores.rows(), scores.columns(), firstRow);
      session.launch(
          kernel,
          Grid.ofWarps(scores.rows()),
          LongStream.concat(shape, LongStream.of(more)).toArray());
    }
  }
}
