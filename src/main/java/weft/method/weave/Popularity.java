package weft.method.weave;

import weft.core.Csr;

/** ln(1 + degree), over its deviation among a graph's nodes. */
record Popularity(double scale) {
  /** On a nearly regular graph, so small a deviation must not blow the coordinate up. */
  private static final double LEAST_DEVIATION = 0.25;

  static Popularity among(Csr neighbours) {
    double mean = 0;
    double meanSquare = 0;
    for (int node = 0; node < neighbours.rows(); node++) {
      double value = StrictMath.log1p(neighbours.length(node));
      mean += value / neighbours.rows();
      meanSquare += value * value / neighbours.rows();
    }
    double variance = Math.max(meanSquare - mean * mean, LEAST_DEVIATION * LEAST_DEVIATION);
    return new Popularity(1 / Math.sqrt(variance));
  }

  float of(Csr links, int node) {
    return (float) (scale * StrictMath.log1p(links.length(node)));
  }
}
