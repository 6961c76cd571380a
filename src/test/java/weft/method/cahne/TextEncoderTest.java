package weft.method.cahne;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.method.TextCnn;
import weft.network.Corpus;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class TextEncoderTest {
  private static final int TEXTS = 12;
  private static final int WIDTH = 5;

  @AutoClose private final Cpu cpu = new Cpu(2);
  private final Backend ops = cpu.ops;

  /** More words than texts pools first, and fewer convolves first. */
  @ParameterizedTest(name = "window {0}, {1} words")
  @CsvSource({"1, 20", "2, 20", "3, 20", "1, 4", "2, 4", "3, 4"})
  void matchesAConvolutionPerWordAndItsFiniteDifferences(int window, int vocabulary) {
    Random random = new Random(window);
    Corpus corpus =
        Networks.corpus(TEXTS, vocabulary, text -> random.ints(text % 9, 0, vocabulary).toArray());
    double[][] words = Dense.random(vocabulary, WIDTH, 1, random);
    double[][] kernel = Dense.random(window * WIDTH, WIDTH, 0.5, random);
    double[][] bias = Dense.random(1, WIDTH, 0.5, random);
    double[][] above = Dense.random(TEXTS, WIDTH, 1, random);
    Supplier<double[][]> direct =
        () ->
            IntStream.range(0, TEXTS)
                .mapToObj(text -> encode(corpus, text, words, kernel, bias[0]))
                .toArray(double[][]::new);
    DoubleSupplier loss =
        () -> {
          double[][] texts = direct.get();
          return IntStream.range(0, TEXTS).mapToDouble(i -> Dense.dot(texts[i], above[i])).sum();
        };

    TextEncoder encoder = new TextEncoder(ops, corpus, window, WIDTH, cpu.workers);
    TextCnn.Weights weights =
        new TextCnn.Weights(
            Dense.upload(ops, words), Dense.upload(ops, kernel), Dense.upload(ops, bias));
    TextCnn.Weights gradients = TextCnn.Weights.zeros(ops, vocabulary, window, WIDTH);
    Matrix texts = ops.zeros(TEXTS, WIDTH);
    // Twice, since nothing may carry over from one step to the next.
    for (int step = 0; step < 2; step++) {
      encoder.forward(weights, texts);
      encoder.backward(weights, texts, Dense.upload(ops, above), gradients);
    }
    assertClose(texts, direct.get());
    assertClose(gradients.words(), Dense.slopes(words, loss));
    assertClose(gradients.kernel(), Dense.slopes(kernel, loss));
    assertClose(gradients.bias(), Dense.slopes(bias, loss));
  }

  private void assertClose(Matrix actual, double[][] expected) {
    assertThat(Dense.relativeError(Dense.download(ops, actual), expected)).isLessThan(1e-5);
  }

  /** tanh(b + the mean over positions p of Σ_r E[w_(p+r)] K_r), a short text padded with zeros. */
  private static double[] encode(
      Corpus corpus, int text, double[][] words, double[][] kernel, double[] bias) {
    int window = kernel.length / WIDTH;
    int positions = Math.max(1, corpus.length(text) - window + 1);
    double[] sum = bias.clone();
    for (int p = 0; p < positions; p++) {
      for (int r = 0; r < window && p + r < corpus.length(text); r++) {
        double[] word = words[corpus.tokens()[corpus.offsets()[text] + p + r]];
        for (int i = 0; i < WIDTH; i++) {
          for (int c = 0; c < WIDTH; c++) {
            sum[c] += word[i] * kernel[r * WIDTH + i][c] / positions;
          }
        }
      }
    }
    return Arrays.stream(sum).map(Math::tanh).toArray();
  }
}
