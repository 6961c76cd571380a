package weft.method.encoder;

import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Seed;
import weft.core.Table;
import weft.method.ContentRows;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Operator;
import weft.method.Placement;
import weft.method.Statistics;
import weft.network.Content;

/**
 * Texts as X E, where X is the {@link ContentRows} and E has a row for each word or feature. It
 * lives in the scope in which it was made.
 */
final class BagEncoder {
  /** The name of E in a model. */
  static final String WORDS = "words";

  private static final double START_LENGTH = 0.3;

  /** Centred texts with less than this share of their squared length hold only rounding. */
  private static final double NOISE = 1e-10;

  final Matrix words;
  final Matrix texts;

  private final Backend ops;
  private final ContentRows rows;
  private final Operator plain;
  private final boolean hasTwoBlocks;

  BagEncoder(Content content, int width, Job job) {
    ops = job.backend();
    rows = ContentRows.of(content, job);
    plain = rows.plain();
    hasTwoBlocks = content.corpus().hasText() && content.features() != null;
    words = ops.zeros(plain.columns(), width);
    texts = ops.zeros(plain.rows(), width);
  }

  /** New nodes' texts as {@link #export} gave the model's. */
  static Matrix encode(Placement placement, Content content, Embedding model, Job job) {
    Backend ops = job.backend();
    Table words = model.part(WORDS);
    return placement.fromContent(
        words.columns(),
        () ->
            ContentRows.of(content, model, job)
                .centred(model.part(ContentRows.MEANS))
                .times(ops, ops.upload(words)));
  }

  boolean hasContent(int node) {
    return rows.isFilled(node);
  }

  void start(Seed seed) {
    ops.fillUniform(words, (float) (START_LENGTH * Math.sqrt(3.0 / words.columns())), seed);
    forward();
  }

  void forward() {
    plain.forward().apply(words, texts);
  }

  void backward(Matrix textGradient, Matrix wordGradient) {
    plain.backward().apply(textGradient, wordGradient);
  }

  /** A product with text beside features makes a matrix of its own, which no replay may do. */
  Runnable repeated(Runnable step) {
    return hasTwoBlocks ? step : ops.replayable(step);
  }

  /**
   * Saves the encoder, and leaves the texts centred and at unit length: what all have in common
   * would only blur their cosines. An empty text stays zero.
   */
  void export(Map<String, Table> parts) {
    Table means = rows.means();
    rows.saveTo(parts);
    parts.put(ContentRows.MEANS, means);
    parts.put(WORDS, ops.download(words));
    double uncentred = Statistics.sumOfSquares(ops, texts);
    try (Scope _ = ops.scope()) {
      rows.centred(means).forward().apply(words, texts);
    }
    ops.normalizeRows(texts, Statistics.sumOfSquares(ops, texts) > NOISE * uncentred ? 1 : 0);
  }
}
