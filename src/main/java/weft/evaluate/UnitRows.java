package weft.evaluate;

import java.lang.foreign.MemorySegment;
import java.util.function.ObjIntConsumer;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;

/** Some rows of a table, on their way to the device at unit length. No whole copy is staged. */
record UnitRows(Table vectors, int[] rows) {
  private static final int STAGED_ROWS = 1 << 10;
  private static final int BLOCK_ROWS = 1 << 13;

  /** All of them, as a new matrix. */
  Matrix upload(LinearAlgebra ops) {
    Matrix all = ops.zeros(rows.length, vectors.columns());
    fill(ops, 0, staging(), all);
    return all;
  }

  /** Hands over one block after another, with the place of its first row. */
  void forBlocks(LinearAlgebra ops, ObjIntConsumer<Matrix> use) {
    try (Scope _ = ops.scope()) {
      Matrix room = ops.zeros(Math.min(BLOCK_ROWS, rows.length), vectors.columns());
      Table staging = staging();
      for (int first = 0; first < rows.length; first += BLOCK_ROWS) {
        Matrix block = room.slice(0, Math.min(BLOCK_ROWS, rows.length - first));
        fill(ops, first, staging, block);
        use.accept(block, first);
      }
    }
  }

  private Table staging() {
    return Table.zeros(Math.min(STAGED_ROWS, rows.length), vectors.columns());
  }

  private void fill(LinearAlgebra ops, int first, Table staging, Matrix target) {
    long bytes = (long) vectors.columns() * Float.BYTES;
    for (int done = 0; done < target.rows(); done += STAGED_ROWS) {
      int count = Math.min(STAGED_ROWS, target.rows() - done);
      MemorySegment staged = staging.data().asSlice(0, count * bytes);
      for (int i = 0; i < count; i++) {
        MemorySegment.copy(
            vectors.data(), rows[first + done + i] * bytes, staged, i * bytes, bytes);
      }
      ops.upload(new Table(count, vectors.columns(), staged), target.slice(done, count));
    }
    ops.normalizeRows(target, 1);
  }
}
