package weft.method.weave;

import weft.core.Csr;

/** A node's popularity is scale × ln(offset + degree). */
record Popularity(double scale, int offset) {
  /** On a nearly regular graph, so small a deviation must not blow the coordinate up. */
  private static final double LEAST_DEVIATION = 0.25;

  /** Scaled so that its variance among the nodes is {@code weight}. */
  static Popularity among(Csr neighbours, double weight, int offset) {
    Popularity plain = new Popularity(1, offset);
    double mean = 0;
    double meanSquare = 0;
    for (int node = 0; node < neighbours.rows(); node++) {
      double value = plain.of(neighbours, node);
      mean += value / neighbours.rows();
      meanSquare += value * value / neighbours.rows();
    }
    double variance = Math.max(meanSquare - mean * mean, LEAST_DEVIATION * LEAST_DEVIATION);
    return new Popularity(Math.sqrt(weight / variance), offset);
  }

  float of(Csr links, int node) {
    return (float) (scale * StrictMath.log(offset + links.length(node)));
  }
}
