package weft.core;

/** An allocation that failed, with what is free and what to change. */
public final class OutOfMemory extends WeftException {
  private static final long serialVersionUID = 1;

  /** The place is such as {@code the GPU}. */
  public OutOfMemory(String place, long bytes, long free, String advice) {
    super(
        place
            + " is out of memory: "
            + Bytes.text(bytes)
            + " more are needed"
            + (free == HostMemory.UNKNOWN ? "" : " and " + Bytes.text(free) + " are free")
            + "; "
            + advice);
  }

  /** The JVM's own failure, which gives no size. */
  public OutOfMemory(OutOfMemoryError cause) {
    super(ofHeap(Runtime.getRuntime().maxMemory(), HostMemory.free()), cause);
  }

  /** A larger heap is worth a try only where the host could give one. */
  private static String ofHeap(long heap, long free) {
    return "the host is out of memory: the graph, the texts and their indices need more than the Java heap's "
        + Bytes.text(heap)
        + (free > heap / 2
            ? "; give the JVM a larger heap (-Xmx)"
            : "; use fewer edges or words, or a machine with more memory");
  }
}
