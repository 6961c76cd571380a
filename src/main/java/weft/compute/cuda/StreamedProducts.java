package weft.compute.cuda;

import static weft.compute.cuda.CudaMemory.VECTOR;
import static weft.compute.cuda.CudaMemory.allVectors;

import weft.compute.Scope;
import weft.compute.Shapes;
import weft.compute.StridedMatrix;
import weft.compute.cuda.Session.Grid;

/**
 * Products whose tall operands may lie in host memory. Any kernel can read them there, which is as
 * good as a copy if it reads each value once. Products read them many times, so their parts are
 * brought to the card first.
 */
record StreamedProducts(Session session, CudaMemory memory, CudaProducts products) {
  private static final long LARGEST_BLOCK = 256 << 20;

  /** A tall matrix's blocks of rows, as the kernels see them. */
  private record Blocks(Conveyor conveyor, StridedMatrix whole, int height, long places) {
    static final long IN_PLACE = 0;

    int count() {
      return Math.ceilDiv(whole.rows(), height);
    }

    StridedMatrix onCard(int block) {
      StridedMatrix rows = rows(block);
      return places == IN_PLACE
          ? rows
          : rows.movedTo(places + block % 2 * (height * whole.rowBytes()));
    }

    void load(int block) {
      if (places != IN_PLACE) {
        conveyor.carry(rows(block), onCard(block));
      }
    }

    void store(int block) {
      if (places != IN_PLACE) {
        conveyor.carry(onCard(block), rows(block));
      }
    }

    private StridedMatrix rows(int block) {
      return whole.slice(block * height, Math.min(height, whole.rows() - block * height));
    }
  }

  private record BlockPair(Blocks left, Blocks right) {}

  /**
   * Gathers from one panel of x's columns at a time, which has all the rows that an entry names.
   */
  void multiply(
      CudaSparse a, StridedMatrix x, float beta, StridedMatrix addend, StridedMatrix out) {
    int width = isOnHost(x) && a.entryCount > x.rows() ? panelWidth(x, out) : 0;
    if (width == 0) {
      a.multiply(x, beta, addend, false, out);
      return;
    }
    Shapes.sparseProduct(a, x, addend, out);
    for (int first = 0; first < x.stride(); first += width) {
      // The padding comes along, so a panel is whole vectors.
      int columns = Math.min(width, x.stride() - first);
      Conveyor.Places places = memory.space.conveyor().places();
      StridedMatrix panel = panel(x, columns, places);
      StridedMatrix sums = panel(out, columns, places);
      StridedMatrix start = sums;
      session.copyColumns(session.stream, x, first, panel, 0, columns);
      if (addend.rows() == 1) {
        start = new StridedMatrix(addend.allocation(), addend.at(0, first), 1, columns, columns);
      } else if (beta != 0) {
        session.copyColumns(session.stream, addend, first, sums, 0, columns);
      }
      a.multiply(panel, beta, start, false, sums);
      session.copyColumns(session.stream, sums, 0, out, first, columns);
    }
  }

  void multiply(
      StridedMatrix a, StridedMatrix b, boolean transposeB, float beta, StridedMatrix out) {
    if (!isOnHost(a) && !isOnHost(out)) {
      products.multiply(a, b, transposeB, beta, out);
      return;
    }
    BlockPair pair = cut(a, out);
    pair.left.conveyor.run(
        pair.left.count(),
        block -> {
          pair.left.load(block);
          if (beta != 0) {
            pair.right.load(block);
          }
        },
        block ->
            products.multiply(
                pair.left.onCard(block), b, transposeB, beta, pair.right.onCard(block)),
        pair.right::store);
  }

  void transposeMultiply(StridedMatrix a, StridedMatrix b, StridedMatrix out) {
    if ((!isOnHost(a) && !isOnHost(b)) || a.rows() == 0) {
      products.transposeMultiply(a, b, out);
      return;
    }
    boolean isGram = a.equals(b);
    BlockPair pair = cut(a, b);
    Blocks right = isGram ? pair.left : pair.right;
    int count = right.count();
    try (Scope _ = memory.allocations.scope()) {
      StridedMatrix parts = memory.matrix(Math.multiplyExact(count, out.rows()), out.columns());
      right.conveyor.run(
          count,
          block -> {
            pair.left.load(block);
            if (!isGram) {
              right.load(block);
            }
          },
          block ->
              products.transposeMultiply(
                  pair.left.onCard(block),
                  right.onCard(block),
                  parts.slice(block * out.rows(), out.rows())),
          _ -> {});
      session.launch(
          "add_parts",
          Grid.ofThreads(allVectors(out)),
          parts.address(),
          count,
          allVectors(out),
          out.address());
    }
  }

  /** Zero if even the narrowest panel is too tall for the card. */
  private int panelWidth(StridedMatrix x, StridedMatrix out) {
    long columnBytes = ((long) x.rows() + out.rows()) * Float.BYTES;
    return (int)
        Math.min(x.stride(), memory.space.conveyor().bytes / columnBytes / VECTOR * VECTOR);
  }

  private static StridedMatrix panel(StridedMatrix of, int columns, Conveyor.Places places) {
    long address = places.take((long) of.rows() * columns * Float.BYTES);
    return new StridedMatrix(of.allocation(), address, of.rows(), columns, columns);
  }

  /** The matrices have the same rows. Small blocks shorten the first load and the last store. */
  private BlockPair cut(StridedMatrix left, StridedMatrix right) {
    Conveyor conveyor = memory.space.conveyor();
    long most = Math.min(conveyor.bytes / 2, LARGEST_BLOCK) / (left.rowBytes() + right.rowBytes());
    int height = Math.clamp(most, 1, Math.max(1, left.rows()));
    Conveyor.Places places = conveyor.places();
    return new BlockPair(blocks(left, height, places), blocks(right, height, places));
  }

  private Blocks blocks(StridedMatrix whole, int height, Conveyor.Places places) {
    long address = isOnHost(whole) ? places.take(2 * whole.rowBytes() * height) : Blocks.IN_PLACE;
    return new Blocks(memory.space.conveyor(), whole, height, address);
  }

  private boolean isOnHost(StridedMatrix matrix) {
    return memory.space.isOnHost(matrix.address());
  }
}
