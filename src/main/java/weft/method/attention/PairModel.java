package weft.method.attention;

import java.util.Arrays;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Method.Pairwise.Reading;
import weft.method.PairWords.Weighted;
import weft.method.Trainer;
import weft.network.Corpus;
import weft.network.Graph;

/**
 * A trained model of CANE or MATAN, and what both do alike with one.
 *
 * @param encoders puts the model's weights over some texts, in the current scope
 */
record PairModel(Backend ops, Embedding model, Function<Corpus, PairEncoder> encoders) {
  /** Bounds the memory that scoring takes. */
  private static final int PAIRS_AT_ONCE = 1 << 16;

  /** The cosine of each pair's two summaries. */
  float[] cosines(int[] left, int[] right) {
    int[] nodes =
        IntStream.concat(Arrays.stream(left), Arrays.stream(right)).sorted().distinct().toArray();
    float[] scores = new float[left.length];
    try (Scope _ = ops.scope()) {
      PairEncoder encoder = encoded(ReadTexts.of(model, nodes));
      for (int from = 0; from < scores.length; from += PAIRS_AT_ONCE) {
        int to = from + Math.min(PAIRS_AT_ONCE, scores.length - from);
        int[] sides =
            sides(Arrays.copyOfRange(left, from, to), Arrays.copyOfRange(right, from, to));
        Arrays.setAll(sides, side -> Arrays.binarySearch(nodes, sides[side]));
        System.arraycopy(encoder.cosines(sides), 0, scores, from, to - from);
      }
    }
    return scores;
  }

  Reading read(int left, int right) {
    Corpus texts = ReadTexts.of(model, new int[] {left, right});
    try (Scope _ = ops.scope()) {
      PairEncoder encoder = encoded(texts);
      float[] weights =
          encoder.attend(new int[] {0, 1}, ops.zeros(2, encoder.words.columns())).weights();
      return new Reading(weighted(texts, 0, weights), weighted(texts, 1, weights));
    }
  }

  /** Each text as it reads beside itself, in the current scope. */
  Matrix alone(Corpus texts) {
    PairEncoder encoder = encoded(texts);
    Matrix vectors = ops.zeros(texts.documents(), encoder.words.columns());
    encoder.alone(vectors);
    return vectors;
  }

  static Table scaledIdentity(int size, double scale) {
    return Table.of(size, size, (row, column) -> row == column ? scale : 0);
  }

  static int[] sides(int[] left, int[] right) {
    int[] sides = new int[2 * left.length];
    Arrays.setAll(sides, side -> side % 2 == 0 ? left[side / 2] : right[side / 2]);
    return sides;
  }

  static Embedding assemble(
      Table vectors, Map<String, Table> parts, Corpus texts, Graph graph, Trainer.Outcome outcome) {
    double rate = EdgeDraws.perStep(graph) / outcome.secondsPerStep();
    return new Embedding(
        vectors, parts, outcome.facts(), Map.of("edges/s", rate), ReadTexts.saved(texts));
  }

  private PairEncoder encoded(Corpus texts) {
    PairEncoder encoder = encoders.apply(texts);
    encoder.encode();
    return encoder;
  }

  private static Weighted weighted(Corpus texts, int text, float[] weights) {
    int from = texts.offsets()[text];
    int to = texts.offsets()[text + 1];
    return new Weighted(
        Arrays.copyOfRange(texts.tokens(), from, to), Arrays.copyOfRange(weights, from, to));
  }
}
