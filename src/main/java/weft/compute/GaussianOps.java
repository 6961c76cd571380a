package weft.compute;

import weft.core.Csr;

/** The step of methods that give each node a Gaussian with a diagonal covariance. */
public interface GaussianOps {
  /** Added to both variances of a ratio, so that a variance of zero does no harm. */
  float VARIANCE_FLOOR = 1e-8f;

  /**
   * Prepares the sweep of the first {@code links.rows()} of {@code links.columns()} Gaussians.
   *
   * @param links the share a_ij of Gaussian j in what row i is fitted to
   * @param textShares the share t_i of the row's own text, with t_i + Σ_j a_ij = 1
   */
  Sweep gaussianSweep(Csr links, float[] textShares);

  /** One Gaussian in each row. */
  record Gaussians(Matrix means, Matrix variances) {
    public static Gaussians zeros(LinearAlgebra ops, int rows, int columns) {
      return new Gaussians(ops.zeros(rows, columns), ops.zeros(rows, columns));
    }

    public Gaussians slice(int firstRow, int count) {
      return new Gaussians(means.slice(firstRow, count), variances.slice(firstRow, count));
    }
  }

  /**
   * Moves every row towards its best fit, while all others stay as they are now. Column by column,
   * with the text's mean m and variance v, and k_ij = a_ij (1 + s_i / s_j):
   *
   * <pre>
   * μ*_i = (t_i m_i + Σ_j k_ij μ_j) / (t_i + Σ_j k_ij)
   * s*_i = t_i (v_i + (m_i − μ_i)²) + Σ_j a_ij (μ_j − μ_i)²
   * </pre>
   *
   * Only differences are squared, so nothing cancels in float32.
   */
  interface Sweep {
    /** next = now + rate (best − now). {@code next} may overlap no input. */
    void run(Gaussians texts, Gaussians now, float rate, Gaussians next);
  }

  /** The preconditions of {@link #gaussianSweep}. */
  static void requireShapes(Csr links, float[] textShares) {
    Shapes.sparse(links);
    Shapes.require(
        textShares.length == links.rows() && links.rows() <= links.columns(),
        "each row needs a share and a Gaussian");
  }

  /** The preconditions of {@link Sweep#run}, for links of {@code rows} by {@code columns}. */
  static void requireShapes(int rows, int columns, Gaussians texts, Gaussians now, Gaussians next) {
    Shapes.is(now.means, columns, next.means.columns());
    Shapes.same(now.means, now.variances);
    Shapes.is(next.means, rows, now.means.columns());
    Shapes.same(next.means, next.variances, texts.means, texts.variances);
  }
}
