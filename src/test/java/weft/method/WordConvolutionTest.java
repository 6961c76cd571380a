package weft.method;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import weft.compute.Backend;
import weft.compute.ConvolutionOps.Pooling;
import weft.compute.Matrix;
import weft.method.TextCnn.Weights;
import weft.network.Corpus;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

class WordConvolutionTest {
  private static final int TEXTS = 12;
  private static final int VOCABULARY = 9;
  private static final int WIDTH = 5;

  enum Output {
    UNPOOLED,
    MEAN,
    MAX;

    TextCnn of(Backend ops, Corpus corpus, int window) {
      return this == UNPOOLED
          ? WordConvolution.unpooled(ops, corpus, window, WIDTH)
          : WordConvolution.pooled(ops, corpus, window, WIDTH, Pooling.valueOf(name()));
    }

    double[][] of(double[][] positions) {
      if (this == UNPOOLED) {
        return positions;
      }
      double[] pooled = new double[WIDTH];
      Arrays.setAll(
          pooled,
          c -> {
            DoubleStream column = Arrays.stream(positions).mapToDouble(row -> row[c]);
            return (this == MEAN ? column.average() : column.max()).orElse(0);
          });
      return new double[][] {pooled};
    }
  }

  @ParameterizedTest(name = "{0}, window {1}")
  @CsvSource({"UNPOOLED, 1", "UNPOOLED, 3", "MEAN, 1", "MEAN, 2", "MAX, 2", "MAX, 10"})
  void matchesPlainLoopsAndTheirFiniteDifferences(Output output, int window) {
    try (Cpu cpu = new Cpu(2)) {
      check(cpu.ops, output, window);
    }
  }

  @Tag("cuda")
  @ParameterizedTest
  @EnumSource
  void doesSoOnACard(Output output) {
    try (Backend card = Cards.open(Cards.first())) {
      check(card, output, 2);
    }
  }

  @ParameterizedTest
  @EnumSource
  void longTextsAndFrequentWordsGiveTheSameBytesOnAnyThreads(Output output) {
    Random random = new Random(1);
    int[][] texts = new int[TEXTS][];
    Arrays.setAll(texts, text -> random.ints(400L * text, 0, VOCABULARY).toArray());
    Corpus corpus = Networks.corpus(TEXTS, VOCABULARY, text -> texts[text]);
    assertThat(wordGradient(output, corpus, 3)).isEqualTo(wordGradient(output, corpus, 1));
  }

  private static float[] wordGradient(Output output, Corpus corpus, int threads) {
    try (Cpu cpu = new Cpu(threads)) {
      Weights weights = Weights.zeros(cpu.ops, VOCABULARY, 2, WIDTH);
      Weights gradients = Weights.zeros(cpu.ops, VOCABULARY, 2, WIDTH);
      TextStart.random(cpu.job(1), weights);
      Matrix out = cpu.ops.zeros(output == Output.UNPOOLED ? corpus.tokens().length : TEXTS, WIDTH);
      Matrix above = cpu.ops.zerosLike(out);
      TextCnn cnn = output.of(cpu.ops, corpus, 2);
      cnn.forward(weights, out);
      cpu.ops.copy(out, above);
      cnn.backward(weights, out, above, gradients);
      return cpu.ops.download(gradients.words()).toArray();
    }
  }

  private static void check(Backend ops, Output output, int window) {
    Random random = new Random(window);
    // The last word stands nowhere.
    Corpus corpus =
        Networks.corpus(
            TEXTS, VOCABULARY, text -> random.ints(text % 9, 0, VOCABULARY - 1).toArray());
    double[][] words = Dense.random(VOCABULARY, WIDTH, 1, random);
    double[][] kernel = Dense.random(window * WIDTH, WIDTH, 0.7 / window, random);
    double[][] bias = Dense.random(1, WIDTH, 0.5, random);
    Supplier<double[][]> direct =
        () ->
            IntStream.range(0, TEXTS)
                .mapToObj(text -> output.of(convolve(corpus, text, words, kernel, bias[0])))
                .flatMap(Arrays::stream)
                .toArray(double[][]::new);
    double[][] above = Dense.random(direct.get().length, WIDTH, 1, random);
    DoubleSupplier loss =
        () -> {
          double[][] rows = direct.get();
          return IntStream.range(0, rows.length)
              .mapToDouble(i -> Dense.dot(rows[i], above[i]))
              .sum();
        };

    TextCnn cnn = output.of(ops, corpus, window);
    Weights weights =
        new Weights(Dense.upload(ops, words), Dense.upload(ops, kernel), Dense.upload(ops, bias));
    Weights gradients = Weights.zeros(ops, VOCABULARY, window, WIDTH);
    Matrix out = ops.zeros(above.length, WIDTH);
    // Twice, since nothing may carry over from one step to the next.
    for (int step = 0; step < 2; step++) {
      cnn.forward(weights, out);
      cnn.backward(weights, out, Dense.upload(ops, above), gradients);
    }
    assertClose(ops, out, direct.get());
    assertClose(ops, gradients.words(), Dense.slopes(words, loss));
    assertClose(ops, gradients.kernel(), Dense.slopes(kernel, loss));
    assertClose(ops, gradients.bias(), Dense.slopes(bias, loss));
  }

  private static void assertClose(Backend ops, Matrix actual, double[][] expected) {
    assertThat(Dense.relativeError(Dense.download(ops, actual), expected)).isLessThan(1e-5);
  }

  private static double[][] convolve(
      Corpus corpus, int text, double[][] words, double[][] kernel, double[] bias) {
    double[][] positions = new double[corpus.length(text)][];
    for (int p = 0; p < positions.length; p++) {
      double[] sum = bias.clone();
      for (int r = 0; r < kernel.length / WIDTH && p + r < positions.length; r++) {
        double[] word = words[corpus.tokens()[corpus.offsets()[text] + p + r]];
        for (int i = 0; i < WIDTH; i++) {
          for (int c = 0; c < WIDTH; c++) {
            sum[c] += word[i] * kernel[r * WIDTH + i][c];
          }
        }
      }
      positions[p] = Arrays.stream(sum).map(Math::tanh).toArray();
    }
    return positions;
  }
}
