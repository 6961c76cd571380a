package weft.method;

import java.util.Arrays;
import java.util.stream.IntStream;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;

/**
 * Links each row to its nearest ones by dot product. Up to {@link #MOST_EXACT} rows that is exact.
 * Past it, rows are sorted into cells around sampled ones, and each looks only in its own cell.
 */
public final class NearestNeighbours {
  public static final int MOST_EXACT = 16_384;

  private static final int MOST_SCORES = 1 << 24;
  private static final int ROWS_PER_CELL = 1024;
  private static final int LARGEST_CELL = 4 * ROWS_PER_CELL;

  /** Every row meets every centre, so past this many, the cells are cut into cells in turn. */
  private static final int MOST_CENTRES = 1024;

  /** Each pass draws other cells, and may find neighbours that a border hid. */
  private static final int PASSES = 2;

  private final LinearAlgebra ops;
  private final Matrix vectors;
  private final int k;

  /** Each row's best k so far, in falling order. A place that is still free has a score of zero. */
  private final Csr found;

  private NearestNeighbours(LinearAlgebra ops, Matrix vectors, int k) {
    this.ops = ops;
    this.vectors = vectors;
    this.k = k;
    int places = Math.multiplyExact(vectors.rows(), k);
    int[] offsets = IntStream.rangeClosed(0, vectors.rows()).map(row -> row * k).toArray();
    found = new Csr(vectors.rows(), offsets, new int[places], new float[places]);
  }

  /** The rows that are searched together, and a card's tile of their scores. */
  public static Footprint footprint(Extent size, int width) {
    double rows = size.nodes() <= MOST_EXACT ? size.nodes() : LARGEST_CELL;
    return size.matrix(rows, width)
        .plus(new Footprint(0, Float.BYTES * Math.min(rows * rows, MOST_SCORES), 0));
  }

  /** A symmetric matrix of the positive dot products between rows and their k nearest others. */
  public static Csr of(LinearAlgebra ops, Matrix vectors, int k, Seed seed) {
    return of(ops, vectors, k, MOST_CENTRES, seed);
  }

  static Csr of(LinearAlgebra ops, Matrix vectors, int k, int mostCentres, Seed seed) {
    NearestNeighbours search = new NearestNeighbours(ops, vectors, k);
    float[] squares = Statistics.rowSquares(ops, vectors);
    int[] rows = IntStream.range(0, squares.length).filter(row -> squares[row] > 0).toArray();
    if (rows.length <= MOST_EXACT) {
      search.among(rows);
    } else {
      for (int pass = 0; pass < PASSES; pass++) {
        search.byCells(rows, false, mostCentres, seed.child(pass));
      }
    }
    Csr found = search.found;
    Csr backwards = found.filter((_, place) -> found.values()[place] > 0).transpose();
    return backwards.merge(backwards.transpose(), Math::max);
  }

  private void byCells(int[] rows, boolean isCell, int mostCentres, Seed seed) {
    int[] centres = new int[Math.min(rows.length / ROWS_PER_CELL, mostCentres)];
    Arrays.setAll(centres, centre -> rows[seed.below(centre, rows.length)]);
    int[] cellOf;
    try (Scope _ = ops.scope()) {
      Matrix members = isCell ? Operators.gather(ops, vectors, rows) : vectors;
      int[] nearest = ops.topK(members, Operators.gather(ops, vectors, centres), 1).rows();
      cellOf = isCell ? nearest : Arrays.stream(rows).map(row -> nearest[row]).toArray();
    }
    Csr cells = Csr.selection(cellOf, centres.length).transpose();
    boolean cutsAgain = !isCell && centres.length < rows.length / ROWS_PER_CELL;
    for (int cell = 0; cell < centres.length; cell++) {
      int[] members =
          Arrays.stream(cells.indices(), cells.start(cell), cells.end(cell))
              .map(place -> rows[place])
              .toArray();
      if (cutsAgain && members.length >= 2 * ROWS_PER_CELL) {
        byCells(members, true, mostCentres, seed.child(cell));
      } else {
        inParts(members);
      }
    }
  }

  private void inParts(int[] rows) {
    int parts = Math.ceilDiv(rows.length, LARGEST_CELL);
    for (int part = 0; part < parts; part++) {
      among(
          IntStream.iterate(part, at -> at < rows.length, at -> at + parts)
              .map(at -> rows[at])
              .toArray());
    }
  }

  private void among(int[] rows) {
    if (rows.length < 2) {
      return;
    }
    try (Scope _ = ops.scope()) {
      Matrix members = Operators.gather(ops, vectors, rows);
      Nearest nearest = ops.topK(members, members, k + 1);
      for (int at = 0; at < nearest.rows().length; at++) {
        offer(rows[at / nearest.k()], rows[nearest.rows()[at]], nearest.scores()[at]);
      }
    }
  }

  private void offer(int row, int other, float score) {
    int[] others = found.indices();
    float[] scores = found.values();
    int place = found.end(row) - 1;
    boolean isNew = other != row && score > scores[place];
    for (int at = found.start(row); isNew && at <= place; at++) {
      isNew = others[at] != other || scores[at] == 0;
    }
    if (isNew) {
      for (; place > found.start(row) && scores[place - 1] < score; place--) {
        others[place] = others[place - 1];
        scores[place] = scores[place - 1];
      }
      others[place] = other;
      scores[place] = score;
    }
  }
}
