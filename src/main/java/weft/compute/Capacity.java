package weft.compute;

import weft.core.HostMemory;

/** Where a back end keeps its matrices. */
public sealed interface Capacity {
  /** Rows are padded to a multiple of this many floats. */
  int rowAlignment();

  Usage usage();

  /** The bytes that may still be allocated. */
  long free();

  /** The CPU's matrices share the host's memory. Its sparse ones stay on the heap, uncounted. */
  record Host(int rowAlignment, Usage usage) implements Capacity {
    @Override
    public long free() {
      return HostMemory.free();
    }
  }

  /** A card's own memory. */
  non-sealed interface Card extends Capacity {
    /** From now on, holds no more than this on the card. */
    void limitTo(long bytes);

    /**
     * Until the current scope closes, what is large lives in host memory and passes through the
     * card in blocks. That serves {@link LinearAlgebra} and {@link SkipGramOps}.
     */
    void stream();
  }
}
