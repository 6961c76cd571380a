package weft.io;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import weft.core.Csr;
import weft.core.Table;
import weft.core.Workers;
import weft.network.Features;

/**
 * Keeps parsed feature rows off the heap until the number of nodes is known. Either all hold a
 * value for every column, or all hold sorted pairs of column and value.
 */
final class WaitingRows implements AutoCloseable {
  /** So large that the system takes a block back as soon as it is freed. */
  private static final long LARGEST_BLOCK = 1 << 26;

  enum Outcome {
    NEW,
    REPEAT,
    CONFLICT
  }

  private record Stored(int line, MemorySegment data) {}

  private final Arena arena = Arena.ofConfined();
  private final Map<Integer, Stored> rows = new HashMap<>();
  private final BitSet nodes = new BitSet();
  private MemorySegment free = MemorySegment.NULL;
  private long blockBytes = 1 << 16;
  private boolean holdsPairs;
  private int columns;
  private long nonZeros;

  /** Pairs sort by column. */
  static long pair(int column, float value) {
    return (long) column << 32 | Integer.toUnsignedLong(Float.floatToRawIntBits(value));
  }

  static int column(long pair) {
    return (int) (pair >>> 32);
  }

  private static float value(long pair) {
    return Float.intBitsToFloat((int) pair);
  }

  /** Overwrites {@code pairs}. A zero is not kept, but its column counts. */
  Outcome addPairs(int node, int line, long[] pairs) {
    holdsPairs = true;
    int kept = 0;
    for (long pair : pairs) {
      columns = Math.max(columns, column(pair) + 1);
      if (value(pair) != 0) {
        pairs[kept++] = pair;
      }
    }
    return add(node, line, MemorySegment.ofArray(pairs).asSlice(0, (long) kept * Long.BYTES), kept);
  }

  Outcome addValues(int node, int line, float[] values) {
    columns = values.length;
    int filled = 0;
    for (float value : values) {
      filled += value == 0 ? 0 : 1;
    }
    return add(node, line, MemorySegment.ofArray(values), filled);
  }

  BitSet nodes() {
    return nodes;
  }

  int columns() {
    return columns;
  }

  int line(int node) {
    return Objects.requireNonNull(rows.get(node)).line();
  }

  FeatureShape suitingShape() {
    return FeatureShape.suiting(rows.size(), columns, nonZeros);
  }

  Features place(int count, FeatureShape shape, Workers workers) {
    if (holdsPairs && shape.sparse()) {
      return new Features.Sparse(compressed(count, shape.columns()));
    }
    return shape.hold(table(count, shape.columns()), workers);
  }

  Table table(int count, int width) {
    Table table = Table.zeros(count, width);
    rows.forEach(
        (node, row) -> {
          if (holdsPairs) {
            for (long pair : row.data().toArray(JAVA_LONG)) {
              table.set(node, column(pair), value(pair));
            }
          } else {
            long start = (long) node * columns * JAVA_FLOAT.byteSize();
            table.data().asSlice(start).copyFrom(row.data());
          }
        });
    return table;
  }

  @Override
  public void close() {
    arena.close();
  }

  private Outcome add(int node, int line, MemorySegment data, int filled) {
    Stored earlier = rows.get(node);
    if (earlier != null) {
      return earlier.data().mismatch(data) < 0 ? Outcome.REPEAT : Outcome.CONFLICT;
    }
    if (free.byteSize() < data.byteSize()) {
      blockBytes = Math.min(LARGEST_BLOCK, 2 * blockBytes);
      free = arena.allocate(Math.max(blockBytes, data.byteSize()), Long.BYTES);
    }
    rows.put(node, new Stored(line, free.asSlice(0, data.byteSize()).copyFrom(data)));
    free = free.asSlice(data.byteSize());
    nodes.set(node);
    nonZeros += filled;
    return Outcome.NEW;
  }

  private Csr compressed(int count, int width) {
    int[] offsets = new int[count + 1];
    rows.forEach((node, row) -> offsets[node] = (int) (row.data().byteSize() / Long.BYTES));
    int total = Csr.countsToOffsets(offsets)[count];
    Csr entries = new Csr(width, offsets, new int[total], new float[total]);
    rows.forEach(
        (node, row) -> {
          int entry = offsets[node];
          for (long pair : row.data().toArray(JAVA_LONG)) {
            entries.indices()[entry] = column(pair);
            entries.values()[entry++] = value(pair);
          }
        });
    return entries;
  }
}
