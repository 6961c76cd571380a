package weft.method;

import java.util.Arrays;
import weft.compute.EdgeSamples;
import weft.compute.TrainingOps;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;

/** The usual loss over edges: each against negatives drawn by out-degree to the power 0.75. */
public final class EdgeLoss {
  private static final double NOISE_POWER = 0.75;

  private EdgeLoss() {}

  /**
   * Prepares the loss.
   *
   * @param edges gives the degrees
   * @param weighted the same edges with the weights that they have in the loss
   */
  public static NegativeSampling of(
      TrainingOps ops, Csr edges, Csr weighted, int negatives, int columns) {
    double[] noise = new double[edges.rows()];
    Arrays.setAll(noise, node -> StrictMath.pow(edges.rowSum(node), NOISE_POWER));
    return ops.negativeSampling(EdgeSamples.of(weighted.withUnitMean(), noise, negatives), columns);
  }
}
