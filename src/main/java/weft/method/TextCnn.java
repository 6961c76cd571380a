package weft.method;

import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.core.Table;

/** Encodes the texts of one corpus with a word table E, a kernel K and a bias b. */
public interface TextCnn {
  Setting<Integer> WINDOW = Setting.whole("window", 2, 1, 16, "The convolution's width in words.");

  void forward(Weights weights, Matrix out);

  /** The weights, with their gradients and Adam's moments. */
  static Footprint footprint(Extent size, int window, int width) {
    return size.matrix(size.words() + window * width, width).times(4);
  }

  /** Writes the weights' gradients for the latest forward pass, and overwrites {@code gradient}. */
  void backward(Weights weights, Matrix out, Matrix gradient, Weights gradients);

  /** What the encoder learns, or a gradient of it. The kernel stacks a block for each position. */
  record Weights(Matrix words, Matrix kernel, Matrix bias) {
    public static Weights zeros(Backend ops, int vocabulary, int window, int width) {
      return new Weights(
          ops.zeros(vocabulary, width), ops.zeros(window * width, width), ops.zeros(1, width));
    }

    public static Weights of(Backend ops, Embedding model) {
      return new Weights(
          ops.upload(model.part("words")),
          ops.upload(model.part("kernel")),
          ops.upload(model.part("bias")));
    }

    public void saveTo(Backend ops, Map<String, Table> parts) {
      parts.put("words", ops.download(words));
      parts.put("kernel", ops.download(kernel));
      parts.put("bias", ops.download(bias));
    }

    public int window() {
      return kernel.rows() / words.columns();
    }
  }
}
