package weft.compute.cpu;

import java.lang.foreign.MemorySegment;
import java.nio.ByteOrder;
import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.VectorSpecies;

/** The constants of the vector loops. The JIT folds them only because they are static and final. */
final class Lanes {
  /** Rows are padded to this many floats: a cache line, and the widest vector used. */
  static final int ROW_ALIGNMENT = 16;

  static final VectorSpecies<Float> FLOATS =
      FloatVector.SPECIES_PREFERRED.length() > ROW_ALIGNMENT
          ? FloatVector.SPECIES_512
          : FloatVector.SPECIES_PREFERRED;
  static final int LANES = FLOATS.length();
  static final long VECTOR_BYTES = FLOATS.vectorByteSize();
  static final ByteOrder ORDER = ByteOrder.nativeOrder();

  /** All of memory, so that a loop needs one address per matrix and no check of its lifetime. */
  static final MemorySegment MEMORY = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);

  /**
   * Without hardware support, fma falls back to BigDecimal. Every x86 chip whose preferred vectors
   * have 256 bits supports it, and so does every 64-bit Arm chip.
   */
  static final boolean HAS_FMA = LANES >= 8 || "aarch64".equals(System.getProperty("os.arch"));

  private Lanes() {}
}
