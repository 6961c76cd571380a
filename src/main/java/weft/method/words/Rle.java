package weft.method.words;

import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.core.Csr;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.skipgram.Word2Vec;
import weft.network.Corpus;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * RLE (Gourru, Guille, Velcin and Jacques 2020): with Y the mean word vector of each text and P the
 * transition matrix, the vectors are (1 − λ) Y + λ (P Y + P² Y) / 2.
 *
 * <p>Departures: the columns of the {@link WordSpace} are centred and scaled, where the authors'
 * code scales those of the result; direction is ignored; and rows are exported at unit length.
 */
public record Rle(int dim, double linkShare, Word2Vec word2vec) implements WordMethod {
  private static final Setting<Integer> DIM = Setting.dim(160);
  private static final Setting<Double> LINK_SHARE =
      Setting.real("link-share", 0.7, 0, 0.99, "The share of the texts within two links, lambda.");

  public static final Recipe RECIPE =
      new Recipe(
          "rle",
          "mean word vectors, mixed with those of linked documents (Gourru et al. 2020)",
          Recipe.Needs.EDGES_AND_TEXT,
          Setting.join(List.of(DIM, LINK_SHARE), Word2Vec.SETTINGS),
          given -> new Rle(given.get(DIM), given.get(LINK_SHARE), Word2Vec.of(given)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint means = size.matrix(size.words(), dim).plus(size.sparse(size.nodes(), size.bags()));
    Footprint mixing = size.tall(dim).plus(size.graph().times(2));
    return Word2Vec.footprint(size, dim)
        .or(size.tall(dim).plus(means.or(mixing)))
        .plus(size.result(size.nodes() + size.words(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    Backend ops = job.backend();
    WordSpace words = WordSpace.of(network.content(), dim, word2vec, job);
    job.progress().stage("mixing linked texts");
    try (Scope _ = ops.scope()) {
      Matrix vectors = meanWords(words, network.corpus(), job);
      Csr step = network.graph().neighbours().withUnitSums();
      Sparse lastStep = ops.sparse(step.map((_, _, chance) -> chance * linkShare / 2));
      Matrix near = ops.zerosLike(vectors);
      ops.multiply(ops.sparse(step), vectors, 1, vectors, near);
      ops.multiply(lastStep, near, (float) (1 - linkShare), vectors, vectors);
      ops.normalizeRows(vectors, 1);
      return new Embedding(ops.download(vectors), Map.of(WordSpace.PART, words.table()), Map.of());
    }
  }

  @Override
  public Embedding place(Embedding model, Newcomers newcomers, Job job) {
    Placement placement = new Placement(job.backend(), model, newcomers);
    try (Scope _ = job.backend().scope()) {
      placement.fill(0, meanWords(WordSpace.of(model), newcomers.content().corpus(), job), 1);
    }
    return new Embedding(placement.vectors(), Map.of(), Map.of());
  }

  private Matrix meanWords(WordSpace words, Corpus corpus, Job job) {
    Backend ops = job.backend();
    Matrix means = ops.zeros(corpus.documents(), dim);
    try (Scope _ = ops.scope()) {
      Sparse shares = ops.sparse(words.bags(corpus, job.workers()).shares());
      ops.multiply(shares, ops.upload(words.table()), means);
    }
    return means;
  }
}
