package weft.method.attention;

import java.util.List;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Method.Pairwise.Reading;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.TextCnn;
import weft.method.Trainer;
import weft.network.Corpus;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * CANE (Tu, Liu, Liu and Sun 2017). A node has a free vector s, and beside each other node a text
 * vector t: the mean of its convolved words H under the attention of tanh(H_u W H_vᵀ). An edge
 * pulls s to s, t to t and s to t, and a noise node pushes them apart. The export is [0.5 s, mean
 * t].
 *
 * <p>Departures: the {@link Start#FITTED} start; steps over the whole graph, stopped on held-out
 * edges; s and the exported t at unit length; a symmetric W on undirected graphs; and a noise text
 * that is compared with u as read beside it, as a pair's score does.
 */
public record Cane(int dim, int window, int textLength, Training training)
    implements Method.Inductive, Method.Pairwise {
  static final String ATTENTION = "attention";
  static final float STRUCTURE_LENGTH = 0.5f;

  private static final Setting<Integer> DIM = Setting.dim(200);
  private static final Setting<Start> START =
      Setting.choice("start", Start.FITTED, "fitted to the graph, or random as in the paper.");
  private static final Setting<Double> RATE =
      Setting.real("learning-rate", 0.02, 0, 1, "Adam's, for the word vectors.");
  private static final Setting<Double> TEXT_WEIGHT =
      Setting.real("text-weight", 1, 0, 100, "The weight of text against text in the loss.");
  private static final Setting<Double> CROSS_WEIGHT =
      Setting.real("cross-weight", 0.3, 0, 100, "The weight of free vectors against text.");
  private static final Setting<Integer> WINDOW =
      Setting.whole("window", 2, 1, 16, "The convolution's width in words.");

  public static final Recipe RECIPE =
      new Recipe(
          "cane",
          "a text CNN with mutual attention, beside free vectors (Tu et al. 2017)",
          Recipe.Needs.EDGES_AND_TEXT,
          List.of(
              DIM, Trainer.STEPS, START, RATE, TEXT_WEIGHT, CROSS_WEIGHT, WINDOW, ReadTexts.LENGTH),
          Cane::of);

  /** Where training starts. Faster rates for s and W would soon undo a fitted start. */
  public enum Start {
    FITTED(0.1f, 0.01f),
    RANDOM(1, 0.1f);

    /** As shares of the word vectors' rate. */
    final float structureRate;

    final float attentionRate;

    Start(float structureRate, float attentionRate) {
      this.structureRate = structureRate;
      this.attentionRate = attentionRate;
    }
  }

  public record Training(
      int steps, Start start, double rate, double textWeight, double crossWeight) {}

  private static Cane of(Settings given) {
    Training training =
        new Training(
            given.get(Trainer.STEPS),
            given.get(START),
            given.get(RATE),
            given.get(TEXT_WEIGHT),
            given.get(CROSS_WEIGHT));
    return new Cane(given.get(DIM), given.get(WINDOW), given.get(ReadTexts.LENGTH), training);
  }

  @Override
  public Footprint footprint(Extent size) {
    double tokens = size.tokensUpTo(textLength);
    double rows = 4 * tokens + 2 * window * size.words() + 8 * size.nodes();
    // The export reads both sides of every edge.
    return PairEncoder.footprint(size, tokens, width(), 2)
        .plus(
            size.matrix(rows + size.links(), width()),
            TextCnn.footprint(size, window, width()),
            size.bothWays(tokens, window * size.words(), window * tokens),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    RECIPE.requireContent(network.corpus().hasText(), false);
    network.graph().requireEdge(RECIPE.name());
    try (Scope _ = job.backend().scope()) {
      Embedding model = new CaneFit(this, shortened(network.corpus()), job).run(network.graph());
      return ReadTexts.countTruncated(model, network.corpus(), textLength, _ -> true);
    }
  }

  /** The dot product of the exported free halves, plus the cosine of the pair's text vectors. */
  @Override
  public float[] score(Embedding model, int[] left, int[] right, Job job) {
    float[] scores = trained(model, job.backend()).cosines(left, right);
    Table vectors = model.vectors();
    job.workers()
        .forItems(
            scores.length,
            1024,
            (pair, _) -> {
              for (int column = 0; column < structureWidth(); column++) {
                scores[pair] += vectors.get(left[pair], column) * vectors.get(right[pair], column);
              }
            });
    return scores;
  }

  @Override
  public Reading read(Embedding model, int left, int right, Job job) {
    return trained(model, job.backend()).read(left, right);
  }

  /** A newcomer's text is read beside itself, and its known neighbours give its free half. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    try (Scope _ = ops.scope()) {
      if (structureWidth() > 0) {
        placement.fill(0, ops.zeros(newcomers.ids().size(), structureWidth()), STRUCTURE_LENGTH);
      }
      Matrix own =
          placement.fromContent(
              width(), () -> trained(model, ops).alone(shortened(newcomers.content().corpus())));
      placement.fill(structureWidth(), own, 1);
    }
    return placement.vectors();
  }

  /** Of both s and t while they train. */
  int width() {
    return dim - structureWidth();
  }

  int structureWidth() {
    return dim / 2;
  }

  private static PairModel trained(Embedding model, Backend ops) {
    return new PairModel(
        ops,
        model,
        texts ->
            new CaneEncoder(
                ops, texts, TextCnn.Weights.of(ops, model), ops.upload(model.part(ATTENTION))));
  }

  private Corpus shortened(Corpus corpus) {
    return ReadTexts.of(corpus, textLength, _ -> true);
  }
}
