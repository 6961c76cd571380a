package weft.method.baselines;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import weft.compute.Backend;
import weft.compute.ConvolutionOps.Pooling;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.TextCnn;
import weft.method.TrainedParts;
import weft.method.Trainer;
import weft.method.WordConvolution;
import weft.method.skipgram.Line.Order;
import weft.network.Corpus;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * The naive combination (Tu, Liu, Liu and Sun 2017): LINE's two orders beside a max-pooled text
 * CNN, each trained alone on the edges. Both halves have unit length.
 *
 * <p>The paper does not say how the CNN is trained; here it has the first order's loss. Departures:
 * Adam steps over the whole graph, for LINE too; a bias that starts by centring the texts; and
 * stopping on held-out edges.
 */
public record Naive(int dim, int window, double learningRate, int steps)
    implements Method.Inductive {
  private static final Setting<Integer> DIM = Setting.dim(256);
  private static final Setting<Double> RATE =
      Setting.real(
          "learning-rate", 0.01, 1e-9, 1, "Adam's for the CNN; LINE takes five times this.");

  /** A free row moves by one step, where a text moves by those of its words and of the kernel. */
  private static final int LINE_SPEED = 5;

  public static final Recipe RECIPE =
      new Recipe(
          "naive",
          "LINE beside a max-pooled text CNN, trained apart (Tu et al. 2017)",
          Recipe.Needs.EDGES_AND_TEXT,
          List.of(DIM, Trainer.STEPS, RATE, TextCnn.WINDOW),
          given ->
              new Naive(
                  given.get(DIM),
                  given.get(TextCnn.WINDOW),
                  given.get(RATE),
                  given.get(Trainer.STEPS)));

  @Override
  public Footprint footprint(Extent size) {
    Footprint text =
        size.matrix(3 * size.nodes() + 2 * window * size.words(), textWidth())
            .plus(
                TextCnn.footprint(size, window, textWidth()),
                size.sparse(size.nodes() + size.words(), 1.5 * size.tokens()),
                size.edgeLoss(size.nodes(), size.links(), textWidth()));
    Footprint line =
        size.tall(lineWidth() / 2)
            .times(9)
            .plus(size.edgeLoss(2 * size.nodes(), 2 * size.links(), lineWidth() / 2));
    return text.or(line).plus(size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    Corpus corpus = network.corpus();
    RECIPE.requireContent(corpus.hasText(), false);
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    TrainedParts parts = new TrainedParts(job, network.graph(), steps);
    Table vectors = Table.zeros(network.nodes(), dim);
    Map<String, Table> tables = new HashMap<>();
    job.checkpoints().keep("vectors", vectors);
    job.checkpoints().keep("tables", tables);
    parts.stage(
        "text",
        () -> {
          Matrix texts = ops.zeros(network.nodes(), textWidth());
          TextCnn.Weights weights =
              TextCnn.Weights.zeros(ops, corpus.words().size(), window, textWidth());
          TextCnn cnn = cnn(ops, corpus);
          parts.train(
              "text", _ -> new NaiveText(job, corpus, cnn, weights, learningRate, texts), texts);
          parts.export(texts, 1, node -> corpus.length(node) > 0, vectors, lineWidth());
          weights.saveTo(ops, tables);
        });
    Csr links = network.graph().neighbours();
    for (Band band : lineBands()) {
      String name = Setting.plain(band.order) + " order";
      parts.stage(
          name,
          () -> {
            LineOrder line = new LineOrder(job, band.order, network.nodes(), band.width);
            parts.train(name, _ -> line.start(LINE_SPEED * learningRate), line.vectors());
            parts.export(
                line.vectors(), band.length, node -> links.length(node) > 0, vectors, band.first);
          });
    }
    return parts.embedding(vectors, tables);
  }

  /** A newcomer's text is encoded as in training, and its known neighbours give its LINE half. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      for (Band band : lineBands()) {
        placement.fill(band.first, ops.zeros(newcomers.ids().size(), band.width), band.length);
      }
      Corpus corpus = newcomers.content().corpus();
      placement.fill(
          lineWidth(), placement.fromContent(textWidth(), () -> encode(ops, corpus, model)), 1);
    }
    return placement.vectors();
  }

  /** Where one order of LINE stands in a vector, and how long it is. */
  private record Band(Order order, int first, int width, float length) {}

  private List<Band> lineBands() {
    int second = lineWidth() / 2;
    int first = lineWidth() - second;
    if (second == 0) {
      return first == 0 ? List.of() : List.of(new Band(Order.FIRST, 0, first, 1));
    }
    float length = (float) Math.sqrt(0.5);
    return List.of(
        new Band(Order.FIRST, 0, first, length), new Band(Order.SECOND, first, second, length));
  }

  private int lineWidth() {
    return dim / 2;
  }

  private int textWidth() {
    return dim - lineWidth();
  }

  private TextCnn cnn(Backend ops, Corpus corpus) {
    return WordConvolution.pooled(ops, corpus, window, textWidth(), Pooling.MAX);
  }

  private Matrix encode(Backend ops, Corpus corpus, Embedding model) {
    Matrix texts = ops.zeros(corpus.documents(), textWidth());
    cnn(ops, corpus).forward(TextCnn.Weights.of(ops, model), texts);
    return texts;
  }
}
