package weft.compute;

/** The bytes that a back end holds, and the most that it has held at once. */
public final class Usage {
  private long bytes;
  private long peak;

  /** Counts an allocation, and returns what frees it and takes it off again. */
  public Runnable count(long size, Runnable free) {
    bytes += size;
    peak = Math.max(peak, bytes);
    return () -> {
      bytes -= size;
      free.run();
    };
  }

  public long bytes() {
    return bytes;
  }

  public long peak() {
    return peak;
  }
}
