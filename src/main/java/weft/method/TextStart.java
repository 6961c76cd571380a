package weft.method;

import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.CsrBuilder;
import weft.core.Seed;
import weft.core.Table;
import weft.network.Corpus;
import weft.network.Graph;

/** A {@link TextCnn}'s starting weights. */
public final class TextStart {
  private static final int ROUNDS = 6;
  private static final float REACH = 0.85f;

  /**
   * The typical length of a pooled text. Dot products then lie where the logistic loss is steep, so
   * training sharpens the vectors instead of shrinking them.
   */
  private static final double POOLED_LENGTH = 0.7;

  /** Enough to tell the pooled texts' mean and length. */
  private static final int SAMPLED_TEXTS = 50_000;

  private static final float RANDOM_WORD_RADIUS = 0.5f;

  private TextStart() {}

  /** The work space of {@link #fitted}. */
  public static Footprint footprint(Extent size, int width) {
    int wider = RandomizedSvd.width(Math.min(size.nodes(), size.words()), width);
    return size.bothWays(size.nodes(), size.words(), size.bags())
        .plus(
            size.centring(size.words()),
            size.graph(),
            size.tall(wider).times(2),
            RandomizedSvd.footprint(size, size.nodes(), size.words(), width));
  }

  /** As the papers start. */
  public static void random(Job job, TextCnn.Weights weights) {
    Backend ops = job.backend();
    Seed seed = job.seed().child("words");
    Matrix kernel = weights.kernel();
    ops.upload(Table.zeros(1, kernel.columns()), weights.bias());
    ops.fillUniform(weights.words(), RANDOM_WORD_RADIUS, seed);
    ops.fillUniform(kernel, (float) Math.sqrt(3.0 / kernel.rows()), seed.child("kernel"));
  }

  /** The {@link WordTable} of a graph, under a kernel that averages its window. */
  public static void fitted(Corpus corpus, Graph graph, Job job, TextCnn.Weights weights) {
    Backend ops = job.backend();
    int window = weights.window();
    int width = weights.words().columns();
    ops.upload(Table.zeros(1, width), weights.bias());
    float[] idf = fitWords(corpus, graph, job, job.seed().child("words"), weights.words());
    standardise(corpus, idf, job, weights.words());
    ops.upload(
        Table.of(window * width, width, (r, c) -> r % width == c ? 1.0 / window : 0),
        weights.kernel());
  }

  /** Returns the words' idf. */
  private static float[] fitWords(Corpus corpus, Graph graph, Job job, Seed seed, Matrix words) {
    try (Scope _ = job.backend().scope()) {
      TfIdf tfIdf = TfIdf.of(corpus, job.workers());
      Diffusion diffusion = new Diffusion(job.backend(), graph.neighbours(), ROUNDS, REACH);
      WordTable.fit(job.backend(), tfIdf.rows(), diffusion, seed, words);
      return tfIdf.idf();
    }
  }

  /**
   * Weighs each word by its idf, then centres and scales the table so that pooled texts are too.
   */
  private static void standardise(Corpus corpus, float[] idf, Job job, Matrix words) {
    Backend ops = job.backend();
    Csr pooling = sampledMeans(corpus, job);
    int texts = pooling.rows();
    double[] shares = pooling.columnSums();
    try (Scope _ = ops.scope()) {
      Matrix mean = ops.zeros(1, words.columns());
      Matrix centred = ops.zerosLike(words);
      Matrix pooled = ops.zeros(pooling.rows(), words.columns());
      ops.multiply(
          ops.sparse(Csr.row(idf.length, word -> idf[word] * shares[word] / texts)), words, mean);
      ops.multiply(
          ops.sparse(Csr.diagonal(idf.length, word -> idf[word])), words, -1, mean, centred);
      ops.multiply(ops.sparse(pooling), centred, pooled);
      double length = Math.sqrt(Statistics.sumOfSquares(ops, pooled) / texts);
      // Texts that are all alike leave only rounding noise, which must not be blown up.
      double scale = POOLED_LENGTH / Math.max(length, 1e-2);
      ops.multiply(ops.sparse(Csr.diagonal(idf.length, _ -> scale)), centred, words);
    }
  }

  /** Plain means of a sample, evenly spread over the texts that are not empty. */
  private static Csr sampledMeans(Corpus corpus, Job job) {
    int[] texts =
        IntStream.range(0, corpus.documents()).filter(text -> corpus.length(text) > 0).toArray();
    int rows = Math.min(SAMPLED_TEXTS, texts.length);
    return CsrBuilder.build(
        rows,
        corpus.words().size(),
        job.workers(),
        () ->
            (row, entries) -> {
              int text = texts[(int) ((long) row * texts.length / rows)];
              for (int at = corpus.offsets()[text]; at < corpus.offsets()[text + 1]; at++) {
                entries.add(corpus.tokens()[at], 1f / corpus.length(text));
              }
            });
  }
}
