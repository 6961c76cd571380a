package weft.compute.cpu;

import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.MEMORY;
import static weft.compute.cpu.Lanes.ORDER;
import static weft.compute.cpu.Lanes.VECTOR_BYTES;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorSpecies;

/** What one position of a text adds to a row. A row of winners holds positions, as ints. */
final class PoolingLoops {
  private static final VectorSpecies<Integer> INTS = FLOATS.withLanes(int.class);

  private PoolingLoops() {}

  /** Where {@code values} is above {@code best}, it takes its place and {@code position} wins. */
  static void keepLarger(long values, int position, long best, long winners, long bytes) {
    IntVector challenger = IntVector.broadcast(INTS, position);
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector x = FloatVector.fromMemorySegment(FLOATS, MEMORY, values + at, ORDER);
      FloatVector held = FloatVector.fromMemorySegment(FLOATS, MEMORY, best + at, ORDER);
      VectorMask<Float> wins = held.lt(x);
      held.blend(x, wins).intoMemorySegment(MEMORY, best + at, ORDER);
      IntVector.fromMemorySegment(INTS, MEMORY, winners + at, ORDER)
          .blend(challenger, wins.cast(INTS))
          .intoMemorySegment(MEMORY, winners + at, ORDER);
    }
  }

  /** sum += gradient, in the columns that {@code position} won. */
  static void addWon(long gradient, int position, long winners, long sum, long bytes) {
    IntVector own = IntVector.broadcast(INTS, position);
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      VectorMask<Integer> won =
          IntVector.fromMemorySegment(INTS, MEMORY, winners + at, ORDER).eq(own);
      FloatVector.zero(FLOATS)
          .blend(
              FloatVector.fromMemorySegment(FLOATS, MEMORY, gradient + at, ORDER), won.cast(FLOATS))
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, sum + at, ORDER))
          .intoMemorySegment(MEMORY, sum + at, ORDER);
    }
  }

  /** sum += share values. */
  static void addShare(long values, float share, long sum, long bytes) {
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector.fromMemorySegment(FLOATS, MEMORY, values + at, ORDER)
          .mul(share)
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, sum + at, ORDER))
          .intoMemorySegment(MEMORY, sum + at, ORDER);
    }
  }

  /** sum += share gradient (1 − activated²). */
  static void addThroughTanh(long gradient, float share, long activated, long sum, long bytes) {
    for (long at = 0; at < bytes; at += VECTOR_BYTES) {
      FloatVector y = FloatVector.fromMemorySegment(FLOATS, MEMORY, activated + at, ORDER);
      FloatVector g =
          FloatVector.fromMemorySegment(FLOATS, MEMORY, gradient + at, ORDER).mul(share);
      g.sub(g.mul(y).mul(y))
          .add(FloatVector.fromMemorySegment(FLOATS, MEMORY, sum + at, ORDER))
          .intoMemorySegment(MEMORY, sum + at, ORDER);
    }
  }
}
