package weft.method.cahne;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Diffusion;
import weft.method.Job;
import weft.method.Statistics;
import weft.method.TfIdf;
import weft.method.WordTable;
import weft.network.Corpus;
import weft.network.Graph;

/** The text encoder's starting weights. */
final class TextStart {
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

  static void write(
      Cahne settings, Corpus corpus, Graph graph, Job job, TextEncoder.Weights weights) {
    Backend ops = job.backend();
    Seed seed = job.seed().child("words");
    int window = settings.window();
    Matrix words = weights.words();
    Matrix kernel = weights.kernel();
    int width = words.columns();
    ops.upload(Table.zeros(1, width), weights.bias());
    if (settings.start() == Cahne.Start.RANDOM) {
      ops.fillUniform(words, RANDOM_WORD_RADIUS, seed);
      ops.fillUniform(kernel, (float) Math.sqrt(3.0 / kernel.rows()), seed.child("kernel"));
    } else {
      float[] idf = fitWords(corpus, graph, job, seed, words);
      standardise(corpus, idf, job, words);
      ops.upload(
          Table.of(kernel.rows(), width, (r, c) -> r % width == c ? 1.0 / window : 0), kernel);
    }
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
    Csr pooling = TextWindows.sampledMeans(corpus, SAMPLED_TEXTS, job.workers());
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
}
