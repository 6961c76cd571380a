package weft.compute;

import weft.core.Csr;

/** The step of t-SNE, which moves points in the plane. */
public interface MapOps {
  /**
   * Prepares the forces between the points of a map.
   *
   * @param affinities p_ij: symmetric, and without a diagonal
   * @param coarseness a back end may let points push as one from their centre, if they span less
   *     than this share of their distance. Zero asks for exact sums.
   */
  Field mapField(Csr affinities, float coarseness);

  /** Points are host arrays, x and y in turn: a step moves few bytes for much arithmetic. */
  interface Field {
    void measure(float[] points, Forces out);
  }

  /**
   * With w_ij = 1 / (1 + ‖y_i − y_j‖²), for each point i:
   *
   * @param pulls x and y of Σ_j p_ij w_ij (y_i − y_j)
   * @param pushes x and y of Σ_j w_ij² (y_i − y_j)
   * @param weights Σ_j w_ij, which takes in w_ii = 1
   */
  record Forces(float[] pulls, float[] pushes, float[] weights) {
    public static Forces roomFor(int points) {
      return new Forces(new float[2 * points], new float[2 * points], new float[points]);
    }

    /** A quarter of the gradient of KL(p ‖ q), with the pulls scaled by {@code exaggeration}. */
    public void slopes(float exaggeration, float[] out) {
      double total = 0;
      for (float weight : weights) {
        total += weight - 1;
      }
      float share = total > 0 ? (float) (1 / total) : 0;
      for (int i = 0; i < out.length; i++) {
        out[i] = exaggeration * pulls[i] - share * pushes[i];
      }
    }
  }

  /** The preconditions of {@link #mapField}. */
  static void requireShapes(Csr affinities) {
    Shapes.sparse(affinities);
    Shapes.require(
        affinities.rows() == affinities.columns() && affinities.rows() > 0,
        "affinities are square, for one point or more");
  }

  /** The preconditions of {@link Field#measure}, for a map of {@code count} points. */
  static void requireShapes(int count, float[] points, Forces out) {
    Shapes.require(
        points.length == 2 * count
            && out.pulls.length == 2 * count
            && out.pushes.length == 2 * count
            && out.weights.length == count,
        "each point needs its place and its forces");
  }
}
