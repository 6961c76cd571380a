package weft.compute.cuda;

import java.util.Arrays;
import java.util.function.BiConsumer;
import weft.compute.StridedMatrix;
import weft.core.Seed;

/**
 * Deals a table's rows out to blocks, like cards. Noise comes from a target's block, so each block
 * must be a fair sample. Nodes that are sorted by kind give one anyway; for those whose kinds take
 * turns, each stripe of the table starts its deals at a block of its own.
 *
 * @param deals those in one stripe
 * @param starts for each stripe; every block is the start of as many
 */
record Interleaving(int rows, int blocks, int deals, int[] starts) {
  private static final int STRIPES_PER_BLOCK = 4;

  static Interleaving of(int rows, int blocks, Seed seed) {
    int stripes = STRIPES_PER_BLOCK * blocks;
    int[] starts = Arrays.stream(seed.permutation(stripes)).map(at -> at % blocks).toArray();
    return new Interleaving(rows, blocks, Math.ceilDiv(rows, stripes * blocks), starts);
  }

  /** The most rows in a block. */
  int height() {
    return Math.ceilDiv(rows, blocks);
  }

  int size(int block) {
    int whole = rows / blocks;
    return whole + (rows % blocks > 0 && offset(block, whole) < rows % blocks ? 1 : 0);
  }

  int place(int row) {
    return row / blocks;
  }

  int block(int row) {
    return (row % blocks + starts[place(row) / deals]) % blocks;
  }

  int row(int block, int place) {
    return place * blocks + offset(block, place);
  }

  /** Gives each stripe of a block twice: as it lies in the table, and packed from an address on. */
  void forStripes(
      StridedMatrix table, int block, long packed, BiConsumer<StridedMatrix, StridedMatrix> use) {
    for (int first = 0; first < size(block); first += deals) {
      int count = Math.min(deals, size(block) - first);
      use.accept(
          new StridedMatrix(
              table.allocation(),
              table.row(row(block, first)),
              count,
              table.columns(),
              table.stride() * blocks),
          table.slice(first, count).movedTo(packed + first * table.rowBytes()));
    }
  }

  private int offset(int block, int place) {
    return Math.floorMod(block - starts[place / deals], blocks);
  }
}
