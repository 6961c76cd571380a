package weft.method.skipgram;

import java.util.List;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.SkipGramOps.Tables;
import weft.core.Seed;
import weft.core.sampling.Texts;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Setting;
import weft.method.Settings;
import weft.network.Corpus;

/**
 * Word vectors by skip-gram with negative sampling (Mikolov et al. 2013). A word's vector is the
 * sum of its two rows, less the mean of all such sums.
 *
 * @param passes over the corpus, or zero to choose them by its size
 */
public record Word2Vec(int window, int passes, double thinning, Descent descent) {
  /** The name of the word vectors in a model. */
  public static final String PART = "words";

  private static final Setting<Integer> WINDOW =
      Setting.whole(
          "window", 15, 1, Descent.WIDEST_WINDOW, "The most places between a pair's words.");
  private static final Setting<Integer> PASSES =
      Setting.whole(
          "passes", 0, 0, 10_000, "Passes of word2vec; 0 takes more for a smaller corpus.");
  private static final Setting<Double> THINNING =
      Setting.real(
          "thinning", 1e-3, 1e-9, 1, "Words above about this frequency are often skipped.");
  private static final Descent.Defaults DESCENT = new Descent.Defaults(5, 24, 0.025);

  public static final List<Setting<?>> SETTINGS =
      Setting.join(List.of(WINDOW, PASSES, THINNING), DESCENT.settings());

  /** What the passes add up to by default, within the two bounds below. */
  private static final double TOKENS_TO_TRAIN = 5e6;

  private static final int FEWEST_PASSES = 5;
  private static final int MOST_PASSES = 50;

  public static Word2Vec of(Settings given) {
    return new Word2Vec(
        given.get(WINDOW), given.get(PASSES), given.get(THINNING), DESCENT.given(given));
  }

  /** What {@link #fit} holds, with its output. */
  public static Footprint footprint(Extent size, int dim) {
    return size.matrix(2 * size.words(), dim)
        .plus(size.sparse(4 * size.words(), size.nodes() + size.tokens() / 2));
  }

  /** Fills one row of {@code out} for each word. Where no text has two words, they stay random. */
  public Descent.Outcome fit(Corpus corpus, Job job, Matrix out) {
    Backend ops = job.backend();
    Seed seed = job.seed().child("word2vec");
    job.progress().stage("training word vectors");
    int tokens = corpus.offsets()[corpus.documents()];
    double[] counts = new double[out.rows()];
    for (int token = 0; token < tokens; token++) {
      counts[corpus.tokens()[token]]++;
    }
    float[] keep = new float[counts.length];
    for (int word = 0; word < keep.length; word++) {
      double rarity = thinning * tokens / counts[word];
      keep[word] = (float) Math.min(1, Math.sqrt(rarity) + rarity);
    }
    Texts texts = Texts.of(corpus.offsets(), corpus.tokens(), keep, window, seed.child("order"));
    long rounds =
        passes > 0
            ? passes
            : Math.clamp(Math.round(TOKENS_TO_TRAIN / tokens), FEWEST_PASSES, MOST_PASSES);
    try (Scope _ = ops.scope()) {
      Tables tables = new Tables(Vectors.start(ops, out.rows(), out.columns(), seed), out);
      job.warm().addWords(ops, PART, Vectors.WARM_LENGTH, tables.inputs(), out);
      Descent.Outcome outcome =
          descent.run(texts, rounds * texts.pieces(), Descent.flattened(counts), tables, seed, job);
      Vectors.merge(ops, tables, _ -> true);
      return outcome;
    }
  }
}
