package weft.method.encoder;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
import weft.method.KMeans;
import weft.method.Method;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Topics;
import weft.method.Trainer;
import weft.method.WordGeometry;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * IDNE (Brochier, Guille and Velcin 2020): a document is a sum of its words' vectors, trained by
 * −ln σ(x_i·x_j) − ln σ(−x_i·x_z), with j drawn from row i of A + A² and z uniformly. The paper's
 * attention sums to 1 over its topics, so it drops out of x and the topics get no gradient.
 *
 * <p>Departures: {@link Topics} are fitted afterwards; words are weighed by tf-idf, and their
 * vectors decay; steps cover the whole graph; the result is centred; and a node without a text
 * takes its neighbours' direction.
 *
 * @param partners the draws from each row of A + A²
 * @param negatives for each positive pair
 */
public record Idne(int dim, int topics, int partners, int negatives, Schedule schedule)
    implements Method.Inductive, AmongWords {
  private static final Setting<Integer> DIM = Setting.dim(256);
  private static final Setting<Integer> TOPICS =
      Setting.whole("topics", Topics.USUAL, 1, Topics.MOST, "Topics to fit after training.");
  private static final Setting<Integer> PARTNERS =
      Setting.whole("partners", 8, 1, 1000, "Paths of one or two links drawn from each node.");
  private static final Setting<Integer> NEGATIVES =
      Setting.whole("negatives", 1, 1, 100, "Negative samples per path.");

  public static final Recipe RECIPE =
      new Recipe(
          "idne",
          "word vectors trained on the links, and topics among them (Brochier et al. 2020)",
          Recipe.Needs.EDGES_AND_CONTENT,
          Setting.join(List.of(DIM, TOPICS, PARTNERS, NEGATIVES), Schedule.SETTINGS),
          given ->
              new Idne(
                  given.get(DIM),
                  given.get(TOPICS),
                  given.get(PARTNERS),
                  given.get(NEGATIVES),
                  Schedule.of(given)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint training =
        size.matrix(size.nodes() + 3 * size.columns(), dim)
            .plus(size.edgeLoss(size.nodes(), 2 * partners * size.nodes(), dim));
    Footprint grouping = KMeans.footprint(size, topics, dim);
    return size.content()
        .plus(
            size.matrix(size.nodes() + size.columns(), dim),
            training.or(grouping),
            size.result(size.nodes() + size.columns(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    try (Scope _ = ops.scope()) {
      BagEncoder encoder = new BagEncoder(network.content(), dim, job);
      Trainer.Outcome outcome =
          new Trainer(job, network.graph(), schedule.steps())
              .train("word vectors", _ -> new IdneLearner(this, encoder, job), encoder.texts);
      Map<String, Table> parts = new HashMap<>();
      encoder.export(parts);
      job.progress().stage("fitting topics");
      parts.put(Topics.PART, Topics.fit(ops, encoder.texts, topics, job.seed()));
      Table vectors = withEmptyTextsPlaced(ops, encoder, network.graph().neighbours());
      return new Embedding(vectors, parts, outcome.facts());
    }
  }

  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Placement placement = new Placement(job.backend(), model, newcomers);
    try (Scope _ = job.backend().scope()) {
      placement.fill(0, BagEncoder.encode(placement, newcomers.content(), model, job), 1);
    }
    return placement.vectors();
  }

  @Override
  public boolean hasNetworkKeywords() {
    return false;
  }

  @Override
  public WordGeometry geometry(Embedding model) {
    return WordGeometry.ofTfIdf(model, BagEncoder.WORDS, 0);
  }

  private static Table withEmptyTextsPlaced(Backend ops, BagEncoder encoder, Csr neighbours) {
    Csr ofEmpty = neighbours.filter((node, _) -> !encoder.hasContent(node)).withUnitSums();
    Matrix vectors = ops.zerosLike(encoder.texts);
    ops.multiply(ops.sparse(ofEmpty), encoder.texts, 1, encoder.texts, vectors);
    ops.normalizeRows(vectors, 1);
    return ops.download(vectors);
  }
}
