package weft.method.search;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;

/** The rows that a search looks through: on the device, or passing through it in parts. */
@FunctionalInterface
public interface Base {
  int PART_VALUES = 1 << 26;

  /** As {@link Search#best}. */
  Csr best(Matrix queries, int k, Csr excluded);

  /** Keeps a copy in the current scope only if it will be searched again, and has ample room. */
  static Base of(Backend ops, Table vectors, Similarity by, boolean repeatedly) {
    int partRows = Math.ceilDiv(PART_VALUES, vectors.columns());
    if (vectors.rows() > partRows
        && (!repeatedly || 1.5 * vectors.data().byteSize() > ops.capacity().free())) {
      return inParts(ops, vectors, by, partRows);
    }
    Matrix whole = Search.upload(ops, vectors, by);
    return (queries, k, excluded) -> Search.best(ops, queries, whole, k, excluded);
  }

  static Base inParts(LinearAlgebra ops, Table vectors, Similarity by, int partRows) {
    return (queries, k, excluded) -> {
      Csr best = Csr.empty(queries.rows(), vectors.rows());
      try (Scope _ = ops.scope()) {
        Matrix room = ops.zeros(partRows, vectors.columns());
        for (int first = 0, count; first < vectors.rows(); first += count) {
          count = Math.min(partRows, vectors.rows() - first);
          Matrix part = room.slice(0, count);
          Search.upload(ops, vectors.slice(first, count), by, part);
          best =
              merged(
                  best,
                  Search.best(ops, queries, part, k, within(excluded, first, count)),
                  first,
                  k);
        }
      }
      return best;
    };
  }

  private static Csr within(Csr all, int first, int count) {
    Csr some =
        all.filter((_, at) -> all.indices()[at] >= first && all.indices()[at] - first < count);
    return new Csr(
        count,
        some.offsets(),
        Arrays.stream(some.indices()).map(row -> row - first).toArray(),
        some.values());
  }

  /** The later lists count their rows from {@code first} on, and lose ties. */
  private static Csr merged(Csr early, Csr late, int first, int k) {
    int[] offsets = new int[early.rows() + 1];
    for (int query = 0; query < early.rows(); query++) {
      offsets[query] = Math.min(k, early.length(query) + late.length(query));
    }
    int total = Csr.countsToOffsets(offsets)[early.rows()];
    Csr both = new Csr(early.columns(), offsets, new int[total], new float[total]);
    for (int query = 0; query < early.rows(); query++) {
      int i = early.start(query);
      int j = late.start(query);
      for (int place = both.start(query); place < both.end(query); place++) {
        boolean isEarly =
            j == late.end(query) || (i < early.end(query) && early.values()[i] >= late.values()[j]);
        both.indices()[place] = isEarly ? early.indices()[i] : first + late.indices()[j];
        both.values()[place] = isEarly ? early.values()[i++] : late.values()[j++];
      }
    }
    return both;
  }
}
