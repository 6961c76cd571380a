package weft.method;

/**
 * The bytes that some work holds at its peak, beyond the network. {@link Extent} makes the pieces.
 *
 * @param matrices dense, on the device
 * @param indices sparse matrices and the like, on the device
 * @param host what stays on the host whatever the device, such as the result
 */
public record Footprint(double matrices, double indices, double host) {
  public static final Footprint NONE = new Footprint(0, 0, 0);

  /** This and the others, held together. */
  public Footprint plus(Footprint... others) {
    Footprint sum = this;
    for (Footprint other : others) {
      sum =
          new Footprint(
              sum.matrices + other.matrices, sum.indices + other.indices, sum.host + other.host);
    }
    return sum;
  }

  /** This and another, held one after the other. */
  public Footprint or(Footprint other) {
    return new Footprint(
        Math.max(matrices, other.matrices),
        Math.max(indices, other.indices),
        Math.max(host, other.host));
  }

  public Footprint times(double count) {
    return new Footprint(count * matrices, count * indices, count * host);
  }

  public double onDevice() {
    return matrices + indices;
  }
}
