package weft.compute.cpu;

import static weft.compute.cpu.Lanes.FLOATS;
import static weft.compute.cpu.Lanes.LANES;

import jdk.incubator.vector.FloatVector;

/** The vector loop of {@link CpuMapField}. Arrays must have room up to the next whole vector. */
final class MapLoops {
  private MapLoops() {}

  /**
   * The pushes on a vector of points, from {@code first} on.
   *
   * @param bodies x, y and mass of each
   * @param sums gets three vectors: the pushes' x, their y, and the weights
   */
  static void push(float[] xs, float[] ys, int first, float[] bodies, int end, float[] sums) {
    FloatVector x = FloatVector.fromArray(FLOATS, xs, first);
    FloatVector y = FloatVector.fromArray(FLOATS, ys, first);
    FloatVector one = FloatVector.broadcast(FLOATS, 1f);
    FloatVector pushX = FloatVector.zero(FLOATS);
    FloatVector pushY = pushX;
    FloatVector weights = pushX;
    for (int body = 0; body < end; body += 3) {
      FloatVector dx = x.sub(bodies[body]);
      FloatVector dy = y.sub(bodies[body + 1]);
      FloatVector weight = one.div(dx.mul(dx).add(dy.mul(dy)).add(one));
      FloatVector heavy = weight.mul(bodies[body + 2]);
      FloatVector strength = heavy.mul(weight);
      // A sum as the receiver would leave the JIT guessing its class, and at times boxing it.
      weights = heavy.add(weights);
      pushX = dx.mul(strength).add(pushX);
      pushY = dy.mul(strength).add(pushY);
    }
    pushX.intoArray(sums, 0);
    pushY.intoArray(sums, LANES);
    weights.intoArray(sums, 2 * LANES);
  }
}
