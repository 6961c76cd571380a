package weft.compute.check;

import org.jspecify.annotations.Nullable;
import weft.compute.Matrix;
import weft.core.Seed;

/** A random matrix on the back end, and the values that it started with. */
final class Operand {
  final Matrix matrix;

  private final float radius;
  private final Seed seed;
  private double @Nullable [][] values;

  Operand(Matrix matrix, float radius, Seed seed) {
    this.matrix = matrix;
    this.radius = radius;
    this.seed = seed;
  }

  /** As they were before finite differences nudged them. */
  double[][] startingValues() {
    return Reference.uniform(matrix.rows(), matrix.columns(), radius, seed);
  }

  /** Drawn again on the host when first asked for, so that timing a large case does without. */
  double[][] values() {
    if (values == null) {
      values = startingValues();
    }
    return values;
  }
}
