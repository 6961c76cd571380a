package weft.query;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Nearest;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.AmongWords;
import weft.method.Job;
import weft.method.PairWords.Weighted;
import weft.method.Statistics;
import weft.method.WordGeometry;
import weft.network.Corpus;
import weft.query.Explanation.Keyword;
import weft.query.Explanation.Term;

/** Looks up the words around a model's documents. */
final class WordQuery {
  private final Subject subject;
  private final Job job;
  private final boolean hasNetworkKeywords;
  private final Corpus bags;
  private final WordGeometry geometry;
  private final int width;

  WordQuery(Subject subject, AmongWords method, Job job) {
    this.subject = subject;
    this.job = job;
    hasNetworkKeywords = method.hasNetworkKeywords();
    bags = Bags.of(subject);
    geometry = method.geometry(subject.model());
    width = geometry.words().columns();
  }

  Explanation.Keywords keywords(int node, int count) {
    double[] text = textVector(weights(node));
    Table vectors = subject.model().vectors();
    int first = geometry.firstColumn();
    Nearest best =
        nearestWords(
            Table.of(2, width, (row, c) -> row == 0 ? text[c] : vectors.get(node, first + c)),
            count);
    return new Explanation.Keywords(
        subject.ids().get(node),
        keywords(node, best, 0),
        hasNetworkKeywords ? keywords(node, best, 1) : null);
  }

  /** For each direction, the words that lie that way. */
  List<List<Term>> terms(Table directions, int count) {
    Nearest best = nearestWords(directions, count);
    return IntStream.range(0, directions.rows())
        .mapToObj(row -> hits(best, row).mapToObj(at -> term(best, at)).toList())
        .toList();
  }

  /** The leading columns of every node's vector, which lie in the words' space. */
  Table documents() {
    return Table.of(subject.ids().size(), width, subject.model().vectors()::get);
  }

  /** Splits the cosine of two texts among the words of the first. */
  Weighted contributions(int node, int other) {
    Csr weights = weights(node);
    double[] own = textVector(weights);
    double[] facing = textVector(weights(other));
    double lengths = Math.sqrt(dot(own, own) * dot(facing, facing));
    // Each word bears the centring in proportion to its weight.
    double offset = dot(geometry.centre(), facing) / weights.rowSum(0);
    Csr parts =
        weights.map(
            (_, word, weight) ->
                lengths == 0 ? 0 : weight * (dot(wordVector(word), facing) - offset) / lengths);
    return new Weighted(parts.indices(), parts.values());
  }

  private List<Keyword> keywords(int node, Nearest best, int row) {
    int[] bag = bags.select(node).tokens();
    return hits(best, row)
        .mapToObj(
            at -> {
              int word = best.rows()[at];
              boolean inText = Arrays.binarySearch(bag, word) >= 0;
              return new Keyword(subject.words().get(word), best.scores()[at], inText);
            })
        .toList();
  }

  private Term term(Nearest best, int at) {
    return new Term(subject.words().get(best.rows()[at]), best.scores()[at]);
  }

  /** A vector of zeros is near no word. */
  private static IntStream hits(Nearest best, int row) {
    return IntStream.range(row * best.k(), (row + 1) * best.k())
        .filter(at -> best.scores()[at] > 0);
  }

  /**
   * By cosine, with the words centred, times √(ln(1 + a word's documents) / ln(1 + all documents)).
   * By cosine alone the rarest words would win, since each lies right on its two or three
   * documents.
   */
  private Nearest nearestWords(Table directions, int count) {
    Backend ops = job.backend();
    double[] holders = holders();
    double total = Arrays.stream(holders).sum();
    double most = Math.log1p(bags.documents());
    try (Scope _ = ops.scope()) {
      Matrix queries = ops.upload(directions);
      Matrix words = ops.upload(geometry.words()).slice(0, holders.length);
      Matrix mean = ops.zeros(1, width);
      Matrix centred = ops.zerosLike(words);
      ops.multiply(ops.sparse(Csr.row(holders.length, word -> holders[word] / total)), words, mean);
      // A row of zeros is a word without a vector, and stays so.
      float[] squares = Statistics.rowSquares(ops, words);
      Csr scales =
          Csr.diagonal(
              holders.length,
              word -> squares[word] == 0 ? 0 : Math.sqrt(Math.log1p(holders[word]) / most));
      ops.multiply(ops.sparse(Csr.diagonal(holders.length, _ -> 1)), words, -1, mean, centred);
      ops.normalizeRows(centred, 1);
      ops.multiply(ops.sparse(scales), centred, words);
      ops.normalizeRows(queries, 1);
      return ops.topK(queries, words, count);
    }
  }

  /** How many documents hold each word. */
  private double[] holders() {
    double[] holders = new double[bags.words().size()];
    int[] words = bags.tokens();
    for (int document = 0; document < bags.documents(); document++) {
      int start = bags.offsets()[document];
      for (int at = start; at < bags.offsets()[document + 1]; at++) {
        holders[words[at]] += at == start || words[at] != words[at - 1] ? 1 : 0;
      }
    }
    return holders;
  }

  /** One row. */
  private Csr weights(int node) {
    return geometry.weighing().apply(bags.select(node), job.workers());
  }

  private double[] textVector(Csr weights) {
    double[] sum = new double[width];
    for (int entry = 0; entry < weights.entries(); entry++) {
      double[] word = wordVector(weights.indices()[entry]);
      for (int c = 0; c < width; c++) {
        sum[c] += weights.values()[entry] * word[c] - geometry.centre()[c] / weights.entries();
      }
    }
    return sum;
  }

  private double[] wordVector(int word) {
    return IntStream.range(0, width).mapToDouble(c -> geometry.words().get(word, c)).toArray();
  }

  private static double dot(double[] x, double[] y) {
    return IntStream.range(0, x.length).mapToDouble(i -> x[i] * y[i]).sum();
  }
}
