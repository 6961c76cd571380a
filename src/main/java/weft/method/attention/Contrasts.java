package weft.method.attention;

import weft.compute.LinearAlgebra;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;

/** The loss Σ weight × −ln σ(±x_i·x_j) over listed pairs of a matrix's rows. */
final class Contrasts {
  private final int[] left;
  private final int[] right;
  private final float[] signedWeights;
  private int size;

  /** Exactly {@code count} pairs must then be listed. */
  Contrasts(int count) {
    left = new int[count];
    right = new int[count];
    signedWeights = new float[count];
  }

  void pull(int row, int other, double weight) {
    left[size] = row;
    right[size] = other;
    signedWeights[size++] = (float) weight;
  }

  void push(int row, int other, double weight) {
    pull(row, other, -weight);
  }

  /** Writes the gradient at {@code x}, and returns the loss. */
  double gradient(LinearAlgebra ops, Matrix x, Matrix gradient) {
    float[] dots = ops.pairDots(x, left, right);
    int[] next = new int[x.rows() + 1];
    for (int pair = 0; pair < size; pair++) {
      next[left[pair]]++;
      next[right[pair]]++;
    }
    Csr slopes =
        new Csr(
            x.rows(), Csr.countsToOffsets(next).clone(), new int[2 * size], new float[2 * size]);
    double loss = 0;
    for (int pair = 0; pair < size; pair++) {
      double margin = Math.signum(signedWeights[pair]) * dots[pair];
      double decay = StrictMath.exp(-Math.abs(margin));
      loss += Math.abs(signedWeights[pair]) * (StrictMath.log1p(decay) - Math.min(margin, 0));
      float slope = (float) (-signedWeights[pair] * (margin < 0 ? 1 : decay) / (1 + decay));
      slopes.indices()[next[left[pair]]] = right[pair];
      slopes.values()[next[left[pair]]++] = slope;
      slopes.indices()[next[right[pair]]] = left[pair];
      slopes.values()[next[right[pair]]++] = slope;
    }
    try (Scope _ = ops.scope()) {
      ops.multiply(ops.sparse(slopes), x, gradient);
    }
    return loss;
  }
}
