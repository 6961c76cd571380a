package weft.network;

import java.util.Arrays;
import weft.core.Csr;
import weft.core.Workers;

/**
 * Sorts edges into rows and merges their repeats, on all threads. It first deals the edges' ends
 * into buckets of neighbouring rows, and then sorts each bucket within the cache. An end is only
 * its number in the {@link EdgeList}, which also tells its weight, direction and turn.
 */
final class EdgeSort {
  /** More buckets would not each keep a cache line and a page entry while ends are dealt. */
  private static final int MOST_BUCKETS = 2048;

  private static final int ENDS_PER_BUCKET = 1 << 14;
  private static final int ENDS_PER_SLICE = 1 << 20;

  /** Rows in which each bucket's entries still lie at the start of its own stretch. */
  record Buckets(int rowBits, int[] starts, int[] offsets, int[] columns, float[] values) {
    int[] packedColumns(Workers workers) {
      int entries = offsets[offsets.length - 1];
      return entries == columns.length ? columns : pack(columns, new int[entries], workers);
    }

    float[] packedValues(Workers workers) {
      int entries = offsets[offsets.length - 1];
      return entries == values.length ? values : pack(values, new float[entries], workers);
    }

    private <T> T pack(T from, T to, Workers workers) {
      int rows = offsets.length - 1;
      workers.forEach(
          starts.length - 1,
          (bucket, _) -> {
            int start = offsets[bucket << rowBits];
            int end = offsets[Math.min(rows, (bucket + 1) << rowBits)];
            System.arraycopy(from, starts[bucket], to, start, end - start);
          });
      return to;
    }
  }

  private final EdgeList edges;
  private final boolean directed;
  private final double heaviest;
  private final int nodes;
  private final int rowBits;
  private final int buckets;
  private final int[] starts;
  private final int[] lengths;

  /** The ends by bucket, and then the columns that replace them. */
  private final int[] entries;

  private final float[] values;
  private final int[] firstRepeats;

  EdgeSort(EdgeList edges, boolean directed, double heaviest, int nodes) {
    this.edges = edges;
    this.directed = directed;
    this.heaviest = heaviest;
    this.nodes = nodes;
    this.entries = new int[directed ? edges.size() : 2 * edges.size()];
    this.values = new float[edges.weighted() ? entries.length : 0];
    int wanted = Math.clamp(entries.length / ENDS_PER_BUCKET, 1, MOST_BUCKETS);
    this.rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(nodes / wanted);
    this.buckets = (nodes >> rowBits) + 1;
    this.starts = new int[buckets + 1];
    this.lengths = new int[nodes + 1];
    this.firstRepeats = new int[buckets];
  }

  Buckets sort(Workers workers) {
    deal(workers);
    Sorter[] sorters = new Sorter[workers.threads()];
    Arrays.setAll(sorters, _ -> new Sorter());
    workers.forEach(buckets, (bucket, worker) -> sorters[worker].sort(bucket));
    return new Buckets(rowBits, starts, Csr.countsToOffsets(lengths), entries, values);
  }

  /** The first edge that repeats an earlier one, or -1. */
  int firstRepeat() {
    int first = Integer.MAX_VALUE;
    for (int edge : firstRepeats) {
      first = Math.min(first, edge);
    }
    return first == Integer.MAX_VALUE ? -1 : first;
  }

  private void deal(Workers workers) {
    int ends = 2 * edges.size();
    int step = directed ? 2 : 1;
    int[][] next = new int[Math.ceilDiv(ends, ENDS_PER_SLICE)][buckets];
    workers.forRanges(
        ends,
        ENDS_PER_SLICE,
        (from, to, _) -> {
          int[] counts = next[from / ENDS_PER_SLICE];
          for (int end = from; end < to; end += step) {
            counts[edges.node(end) >> rowBits]++;
          }
        });
    int place = 0;
    for (int bucket = 0; bucket < buckets; bucket++) {
      for (int[] slice : next) {
        int count = slice[bucket];
        slice[bucket] = place;
        place += count;
      }
      starts[bucket + 1] = place;
    }
    workers.forRanges(
        ends,
        ENDS_PER_SLICE,
        (from, to, _) -> {
          int[] places = next[from / ENDS_PER_SLICE];
          for (int end = from; end < to; end += step) {
            entries[places[edges.node(end) >> rowBits]++] = end;
          }
        });
  }

  /** One thread's scratch space. */
  private final class Sorter {
    private int[] rows = {};
    private int[] columns = {};

    /** A column above an end, so that a row sorts by column and then in the order of the edges. */
    private long[] sorted = {};

    private int firstRepeat;

    void sort(int bucket) {
      int start = starts[bucket];
      int count = starts[bucket + 1] - start;
      int firstRow = bucket << rowBits;
      int[] next = new int[Math.min(1 << rowBits, nodes - firstRow) + 1];
      gather(start, count, firstRow);
      group(start, count, next);
      firstRepeat = Integer.MAX_VALUE;
      for (int row = 0, from = 0, kept = start; row < next.length - 1; from = next[row++]) {
        Arrays.sort(sorted, from, next[row]);
        lengths[firstRow + row] = merge(from, next[row], kept);
        kept += lengths[firstRow + row];
      }
      firstRepeats[bucket] = firstRepeat;
    }

    /** A loop of its own, so that its cache misses overlap. */
    private void gather(int start, int count, int firstRow) {
      if (count > sorted.length) {
        rows = new int[count];
        columns = new int[count];
        sorted = new long[count];
      }
      for (int i = 0; i < count; i++) {
        int end = entries[start + i];
        rows[i] = edges.node(end) - firstRow;
        columns[i] = edges.node(end ^ 1);
      }
    }

    /** Leaves in {@code next} where each row ends. */
    private void group(int start, int count, int[] next) {
      for (int i = 0; i < count; i++) {
        next[rows[i]]++;
      }
      Csr.countsToOffsets(next);
      for (int i = 0; i < count; i++) {
        sorted[next[rows[i]]++] = (long) columns[i] << 32 | entries[start + i];
      }
    }

    /** Writes one row from {@code start} on, and gives its length. */
    private int merge(int from, int to, int start) {
      int kept = start;
      for (int first = from, after; first < to; first = after) {
        int column = (int) (sorted[first] >> 32);
        after = first + 1;
        for (; after < to && (int) (sorted[after] >> 32) == column; after++) {
          firstRepeat = Math.min(firstRepeat, (int) sorted[after] >> 1);
        }
        if (values.length > 0) {
          values[kept] = weigh(first, after);
        }
        entries[kept++] = column;
      }
      return kept - start;
    }

    private float weigh(int from, int to) {
      double outward = 0;
      double inward = 0;
      for (int i = from; i < to; i++) {
        int end = (int) sorted[i];
        // Relative to the heaviest, no weight and no sum of weights leaves the range of a float.
        float weight = (float) (edges.weight(end >> 1) / heaviest);
        outward += end % 2 == 0 ? weight : 0;
        inward += end % 2 == 0 ? 0 : weight;
      }
      return (float) Math.max(outward, inward);
    }
  }
}
