package weft.compute;

import weft.core.Csr;
import weft.core.Seed;

/**
 * The fused steps of methods that learn by gradient. A text encoder convolves and pools in either
 * order, since both are linear: the second of the two also adds the bias and applies tanh. Their
 * other halves, and their gradients, are products of {@link LinearAlgebra}.
 */
public interface TrainingOps {
  /** The widest matrix that attention and negative sampling take: a row must fit in registers. */
  int MOST_COLUMNS = 1024;

  /** The most context nodes that one node attends to: one for each lane of a warp. */
  int MOST_CONTEXTS = 32;

  /** out = tanh(bias + windows words). */
  void poolAndActivate(Sparse windows, Matrix words, Matrix bias, Matrix out);

  /**
   * out = tanh(bias + Σ pooled_r kernel_r). Both operands are stacks of blocks, one block for each
   * position r of the window.
   */
  void convolveAndActivate(Matrix pooled, Matrix kernel, Matrix bias, Matrix out);

  /** Takes {@code gradient} back through the tanh that gave {@code activated}, in place. */
  void activationBackward(Matrix activated, Matrix gradient);

  /** Row i of {@code contexts} holds the context nodes j of node i, with their weights w. */
  Attention attention(Csr contexts);

  /** Prepares the loss for vectors of a given width. */
  NegativeSampling negativeSampling(EdgeSamples samples, int columns);

  /** A count of steps that starts at zero. */
  Clock clock();

  /** One Adam update, the first of which has {@code clock} at 1. */
  void adam(Matrix values, Matrix gradient, Matrix mean, Matrix square, float rate, Clock clock);

  /**
   * Makes a step cheap to repeat. The step must issue the same operations with the same arguments
   * every time, and neither make nor fetch anything: a device may replay it without calling it.
   */
  Runnable replayable(Runnable step);

  /** Lives on the device, so that a replayed step still sees it move. */
  interface Clock {
    void tick();
  }

  /** out_i = x_i + Σ_j w_ij α_ij x_j, where α_i is the softmax over j of −‖x_i − x_j‖². */
  interface Attention {
    void forward(Matrix x, Matrix out);

    /** The gradient at {@code x} of the latest {@link #forward}; call it once for each. */
    void backward(Matrix x, Matrix outGradient, Matrix xGradient);
  }

  /** Σ over edges (u, v) of weight × (−ln σ(x_u·x_v) − Σ over negatives z of ln σ(−x_u·x_z)). */
  interface NegativeSampling {
    /**
     * Draws this step's negatives, and writes an unbiased estimate of the gradient at {@code x}.
     */
    void gradient(Matrix x, Seed seed, Clock clock, Matrix gradient);

    /** The loss at the latest {@link #gradient}. */
    double loss();
  }

  /** Adam's constants. */
  final class Adam {
    public static final float MEAN_DECAY = 0.9f;
    public static final float SQUARE_DECAY = 0.999f;
    public static final float EPSILON = 1e-8f;

    private Adam() {}
  }
}
