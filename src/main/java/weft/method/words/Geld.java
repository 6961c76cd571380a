package weft.method.words;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.GaussianOps.Gaussians;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Statistics;
import weft.method.skipgram.Word2Vec;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * GELD (Gourru, Velcin and Jacques 2020): each document is a diagonal Gaussian that generates the
 * vectors of its words and the means of its neighbours. Damped sweeps raise Σ_i ((1 − η) Σ_w C_iw
 * ln N(E_w; μ_i, s_i) + η Σ_j A_ij ln N(μ_j; μ_i, s_i)), and stop short of the optimum, as in the
 * authors' code. The vectors are the means at unit length.
 *
 * <p>Departures: E is a {@link WordSpace}; η / (1 − η) is {@code linkWeight} times the mean length
 * of a text, so that one default suits titles and abstracts; a sweep moves all means and variances
 * at once; and a variance starts from the text's tokens, not from its distinct words.
 */
public record Geld(int dim, double linkWeight, int sweeps, Word2Vec word2vec)
    implements WordMethod {
  private static final Setting<Integer> DIM = Setting.dim(160);
  private static final Setting<Double> LINK_WEIGHT =
      Setting.real("link-weight", 1, 0.001, 1000, "A link counts as this many average texts.");
  private static final Setting<Integer> SWEEPS =
      Setting.whole("sweeps", 40, 1, 1000, "Damped updates of every mean and variance.");

  private static final String VARIANCES = "variances";
  private static final String LENGTHS = "lengths";
  private static final String WORDS_PER_LINK = "words per link";

  public static final Recipe RECIPE =
      new Recipe(
          "geld",
          "a Gaussian for each document, among its words and neighbours (Gourru et al. 2020)",
          Recipe.Needs.EDGES_AND_TEXT,
          Setting.join(List.of(DIM, LINK_WEIGHT, SWEEPS), Word2Vec.SETTINGS),
          given ->
              new Geld(
                  given.get(DIM), given.get(LINK_WEIGHT), given.get(SWEEPS), Word2Vec.of(given)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint measuring =
        size.matrix(2 * size.nodes() + size.words(), dim)
            .times(2)
            .plus(size.sparse(size.nodes(), size.bags()).times(2));
    Footprint sweeping = size.tall(dim).times(6).plus(size.graph());
    return Word2Vec.footprint(size, dim)
        .or(measuring)
        .or(sweeping)
        .plus(size.result(2 * size.nodes() + size.words(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    Backend ops = job.backend();
    WordSpace words = WordSpace.of(network.content(), dim, word2vec, job);
    job.progress().stage("fitting Gaussians");
    WordSpace.Bags bags = words.bags(network.corpus(), job.workers());
    double wordsPerLink =
        linkWeight * Arrays.stream(bags.lengths()).filter(tokens -> tokens > 0).average().orElse(1);
    try (Scope _ = ops.scope()) {
      Csr links = network.graph().neighbours();
      Gaussians fitted = new GaussianFit(job, words, bags, links, wordsPerLink).run(sweeps);
      float[] squares = Statistics.rowSquares(ops, fitted.means());
      ops.normalizeRows(fitted.means(), 1);
      return new Embedding(
          ops.download(fitted.means()),
          Map.of(
              WordSpace.PART,
              words.table(),
              VARIANCES,
              ops.download(fitted.variances()),
              LENGTHS,
              Table.of(squares.length, 1, (node, _) -> Math.sqrt(squares[node]))),
          Map.of(WORDS_PER_LINK, wordsPerLink));
    }
  }

  /** The same sweeps, over the newcomers alone. */
  @Override
  public Embedding place(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    WordSpace words = WordSpace.of(model);
    WordSpace.Bags bags = words.bags(newcomers.content().corpus(), job.workers());
    Csr links = newcomers.links();
    // Only the linked nodes of a large model go to the device, in the rows after the newcomers.
    int[] known = IntStream.of(links.indices()).sorted().distinct().toArray();
    int[] rows = new int[links.entries()];
    Arrays.setAll(rows, link -> links.rows() + Arrays.binarySearch(known, links.indices()[link]));
    Csr renumbered = new Csr(links.rows() + known.length, links.offsets(), rows, links.values());
    Table lengths = model.part(LENGTHS);
    Table variances = model.part(VARIANCES);
    double wordsPerLink = model.fact(WORDS_PER_LINK).doubleValue();
    try (Scope _ = ops.scope()) {
      GaussianFit fit = new GaussianFit(job, words, bags, renumbered, wordsPerLink);
      fit.fix(
          Table.of(
              known.length,
              dim,
              (row, c) -> model.vectors().get(known[row], c) * lengths.get(known[row], 0)),
          Table.of(known.length, dim, (row, c) -> variances.get(known[row], c)));
      Gaussians fitted = fit.run(sweeps);
      ops.normalizeRows(fitted.means(), 1);
      return new Embedding(
          ops.download(fitted.means()),
          Map.of(VARIANCES, ops.download(fitted.variances())),
          Map.of());
    }
  }
}
