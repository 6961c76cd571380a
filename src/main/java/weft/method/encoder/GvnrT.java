package weft.method.encoder;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.AmongWords;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Statistics;
import weft.method.Trainer;
import weft.method.WordGeometry;
import weft.method.skipgram.Cooccurrence;
import weft.method.skipgram.Walking;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * GVNR-t (Brochier, Guille and Velcin 2019): least squares of U_i·V_j against ln(1 + X_ij), over
 * the entries of {@link Cooccurrence} and some random zeros for each. U is free, and V is a sum of
 * word vectors. A node's vector is [V, U], the halves at equal length.
 *
 * <p>Departures: words are weighed by tf-idf; both tables decay, and there is no bias; steps cover
 * all entries and the zeros' expected loss; and each half is centred.
 *
 * @param zeros for each entry of X
 */
public record GvnrT(int dim, Cooccurrence cooccurrence, double zeros, Schedule schedule)
    implements Method.Inductive, AmongWords {
  private static final Setting<Integer> DIM = Setting.dim(256);
  private static final Setting<Double> ZEROS =
      Setting.real("zeros", 3, 0, 1000, "Random pairs that are fitted to zero, for each that met.");

  public static final Recipe RECIPE =
      new Recipe(
          "gvnr-t",
          "gvnr with sums of word vectors for contexts; recommends keywords (Brochier et al. 2019)",
          Recipe.Needs.EDGES_AND_CONTENT,
          Setting.join(
              List.of(DIM, ZEROS, Cooccurrence.LEAST), Walking.SETTINGS, Schedule.SETTINGS),
          given ->
              new GvnrT(
                  given.get(DIM), Cooccurrence.of(given), given.get(ZEROS), Schedule.of(given)));

  @Override
  public Footprint footprint(Extent size) {
    return size.content()
        .plus(
            size.matrix(7 * size.nodes() + 4 * size.columns(), width()),
            size.bothWays(size.nodes(), size.nodes(), cooccurrence.entries(size)),
            size.diagonal().times(2),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      BagEncoder encoder = new BagEncoder(network.content(), width(), job);
      Matrix places = ops.zerosLike(encoder.texts);
      Trainer.Outcome outcome =
          new Trainer(job, network.graph(), schedule.steps())
              .train(
                  "nodes and words",
                  graph -> new GvnrTLearner(this, encoder, places, graph, job),
                  encoder.texts);
      Map<String, Table> parts = new HashMap<>();
      encoder.export(parts);
      Table vectors = Table.zeros(network.nodes(), dim);
      write(ops, encoder.texts, 0, vectors);
      if (dim > 1) {
        write(ops, surroundings(ops, places, encoder.texts), width(), vectors);
      }
      return new Embedding(vectors, parts, outcome.facts());
    }
  }

  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      Matrix texts = BagEncoder.encode(placement, newcomers.content(), model, job);
      if (dim > 1) {
        Matrix places = ops.zerosLike(texts);
        ops.copy(texts, places);
        placement.fill(width(), places, halfLength());
      }
      placement.fill(0, texts, halfLength());
    }
    return placement.vectors();
  }

  @Override
  public boolean hasNetworkKeywords() {
    return dim > 1;
  }

  @Override
  public WordGeometry geometry(Embedding model) {
    return WordGeometry.ofTfIdf(model, BagEncoder.WORDS, dim > 1 ? width() : 0);
  }

  /** Of each half. An odd last column stays zero, and a single one is V. */
  private int width() {
    return Math.max(1, dim / 2);
  }

  private float halfLength() {
    return dim > 1 ? (float) Math.sqrt(0.5) : 1;
  }

  private void write(Backend ops, Matrix half, int firstColumn, Table vectors) {
    ops.normalizeRows(half, halfLength());
    ops.download(half, vectors, firstColumn);
  }

  /**
   * U, centred. A node that met nobody has none, and takes its text's direction as a new one does.
   */
  private static Matrix surroundings(Backend ops, Matrix places, Matrix texts) {
    float[] squares = Statistics.rowSquares(ops, places);
    int nodes = squares.length;
    long met = IntStream.range(0, nodes).filter(node -> squares[node] > 0).count();
    Csr hasMet = Csr.row(nodes, node -> squares[node] > 0 ? 1 : 0);
    Matrix mean = ops.zeros(1, places.columns());
    ops.multiply(ops.sparse(hasMet.map((_, _, one) -> -one / Math.max(1, met))), places, mean);
    ops.multiply(ops.sparse(hasMet.transpose()), mean, 1, places, places);
    Csr alone = Csr.diagonal(nodes, node -> squares[node] > 0 ? 0 : 1);
    ops.multiply(ops.sparse(alone), texts, 1, places, places);
    return places;
  }
}
