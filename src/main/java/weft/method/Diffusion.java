package weft.method;

import java.util.Arrays;
import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.core.Csr;

/**
 * Spreads rows over a graph: starting at H = Z, repeats H = (1 − reach) Z + reach N H, where N is
 * the adjacency with self-loops of weight 1, an average edge's, normalised symmetrically.
 */
public final class Diffusion {
  private final LinearAlgebra ops;
  private final Sparse spread;
  private final int rounds;
  private final float reach;

  public Diffusion(LinearAlgebra ops, Csr neighbours, int rounds, float reach) {
    this.ops = ops;
    this.rounds = rounds;
    this.reach = reach;
    Csr looped = neighbours.merge(Csr.diagonal(neighbours.rows(), _ -> 1), Double::sum);
    double[] scales = new double[looped.rows()];
    Arrays.setAll(scales, node -> 1 / Math.sqrt(looped.rowSum(node)));
    spread = ops.sparse(looped.map((u, v, weight) -> reach * scales[u] * weight * scales[v]));
  }

  /** Overwrites {@code spare}, which has the shape of the other two. */
  public void apply(Matrix z, Matrix spare, Matrix out) {
    Matrix previous = z;
    for (int left = rounds; left > 0; left--) {
      Matrix next = left % 2 == 1 ? out : spare;
      ops.multiply(spread, previous, 1 - reach, z, next);
      previous = next;
    }
  }

  /** This diffusion times {@code features}. It keeps its work space in the current scope. */
  public Operator of(Operator features, int width) {
    Matrix inner = ops.zeros(features.rows(), width);
    Matrix spare = ops.zerosLike(inner);
    return new Operator(
        features.rows(),
        features.columns(),
        (x, out) -> {
          features.forward().apply(x, inner);
          apply(inner, spare, out);
        },
        (x, out) -> {
          apply(x, spare, inner);
          features.backward().apply(inner, out);
        });
  }
}
