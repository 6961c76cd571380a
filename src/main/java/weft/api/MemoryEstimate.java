package weft.api;

import weft.core.Bytes;
import weft.core.HostMemory;

/**
 * About how many more bytes a training run needs, and how many are free.
 *
 * @param hostFree {@link Long#MAX_VALUE} where the system does not say
 * @param gpuBytes with everything on the card; 0 on the CPU
 * @param streams whether the tables stay on the host, which {@code hostBytes} then includes
 */
public record MemoryEstimate(
    long hostBytes, long hostFree, long gpuBytes, long gpuFree, boolean streams) {
  public boolean fits() {
    return fitsHost() && fitsGpu();
  }

  boolean fitsHost() {
    return hostBytes <= hostFree;
  }

  boolean fitsGpu() {
    return streams || gpuBytes <= gpuFree;
  }

  @Override
  public String toString() {
    String host = part(hostBytes, "host", hostFree);
    return "about "
        + (gpuBytes == 0 || streams ? host : part(gpuBytes, "GPU", gpuFree) + " and " + host);
  }

  private static String part(long bytes, String place, long free) {
    return Bytes.text(bytes)
        + " on the "
        + place
        + (free == HostMemory.UNKNOWN ? "" : " (" + Bytes.text(free) + " free)");
  }
}
