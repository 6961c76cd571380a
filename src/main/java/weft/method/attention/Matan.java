package weft.method.attention;

import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Method;
import weft.method.Method.Pairwise.Reading;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Setting;
import weft.method.TextCnn;
import weft.method.TextStart;
import weft.method.Trainer;
import weft.method.words.WordSpace;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * MATAN (Brochier, Guille and Velcin 2019), reconstructed from an outline. With frozen word vectors
 * X, e_u|v is the mean row of softmax(X_u M X_vᵀ) X_v V. An edge pulls e_u|v and e_v|u together,
 * and a noise node pushes them apart. The export is e_u|u.
 *
 * <p>Departures: M stands for W_Q W_Kᵀ / √D, and is trained as one matrix; without given word
 * vectors, a table fitted to the graph replaces GloVe; steps cover the whole graph, and stop on
 * held-out edges; and scores are cosines.
 */
public record Matan(int dim, int steps, double rate, int textLength)
    implements Method.Inductive, Method.Pairwise, Method.OnWordVectors {
  private static final String ATTENTION = "attention";
  private static final String VALUES = "values";

  /** A typical word's starting score against itself. */
  private static final double START_SELF_SCORE = 1;

  /** The starting length of a typical word's value. A text's mean is a few times shorter. */
  private static final double START_VALUE_LENGTH = 4;

  /** How much faster M learns than V, which moves every text at once. */
  private static final double ATTENTION_HASTE = 10;

  private static final Setting<Integer> DIM = Setting.dim(128);
  private static final Setting<Double> RATE =
      Setting.real("learning-rate", 0.02, 0, 1, "How far a step moves V, as a share of its start.");

  public static final Recipe RECIPE =
      new Recipe(
          "matan",
          "mutual attention over frozen word vectors (Brochier et al. 2019)",
          Recipe.Needs.EDGES_AND_TEXT,
          List.of(DIM, Trainer.STEPS, RATE, ReadTexts.LENGTH),
          given ->
              new Matan(
                  given.get(DIM),
                  given.get(Trainer.STEPS),
                  given.get(RATE),
                  given.get(ReadTexts.LENGTH)));

  @Override
  public Footprint footprint(Extent size) {
    double tokens = size.tokensUpTo(textLength);
    return PairEncoder.footprint(size, tokens, dim, 3)
        .plus(
            size.matrix(3 * (tokens + size.words()), dim),
            size.bothWays(tokens, size.words(), tokens),
            size.result(size.nodes(), dim));
  }

  @Override
  public Embedding fit(Network network, Job job) {
    RECIPE.requireContent(network.corpus().hasText(), false);
    network.graph().requireEdge(RECIPE.name());
    Backend ops = job.backend();
    Content content = network.content();
    WordSpace given = WordSpace.given(content, dim);
    IntPredicate known = given == null ? _ -> true : knownIn(given);
    Corpus texts = ReadTexts.of(content.corpus(), textLength, known);
    try (Scope _ = ops.scope()) {
      Matrix table =
          given == null ? ops.zeros(texts.words().size(), dim) : ops.upload(given.table());
      MatanEncoder encoder =
          new MatanEncoder(ops, texts, table, ops.zeros(dim, dim), ops.zeros(dim, dim));
      Trainer.Outcome outcome =
          new Trainer(job, network.graph(), steps)
              .train(
                  "matan",
                  graph -> {
                    if (given == null) {
                      fitTable(encoder, graph, job);
                    }
                    return start(encoder, job);
                  },
                  split ->
                      encoder.cosines(PairModel.sides(split.test().left(), split.test().right())));
      Matrix vectors = ops.zeros(network.nodes(), dim);
      encoder.alone(vectors);
      Map<String, Table> parts =
          Map.of(
              WordSpace.PART,
              ops.download(table),
              ATTENTION,
              ops.download(encoder.attention),
              VALUES,
              ops.download(encoder.values));
      Embedding model =
          PairModel.assemble(ops.download(vectors), parts, texts, network.graph(), outcome);
      return ReadTexts.countTruncated(model, content.corpus(), textLength, known);
    }
  }

  /** The cosine of e_u|v and e_v|u. */
  @Override
  public float[] score(Embedding model, int[] left, int[] right, Job job) {
    return trained(model, job.backend()).cosines(left, right);
  }

  @Override
  public Reading read(Embedding model, int left, int right, Job job) {
    return trained(model, job.backend()).read(left, right);
  }

  /** A newcomer's text is read beside itself, and mixed with its known neighbours' vectors. */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    Corpus corpus = newcomers.content().corpus();
    try (Scope _ = ops.scope()) {
      Matrix own =
          placement.fromContent(
              dim, () -> trained(model, ops).alone(shortened(corpus, WordSpace.of(model))));
      placement.fill(0, own, 1);
    }
    return placement.vectors();
  }

  private static PairModel trained(Embedding model, Backend ops) {
    return new PairModel(
        ops,
        model,
        texts ->
            new MatanEncoder(
                ops,
                texts,
                ops.upload(model.part(WordSpace.PART)),
                ops.upload(model.part(ATTENTION)),
                ops.upload(model.part(VALUES))));
  }

  /** The table that a text CNN would start from; its kernel and bias are not needed. */
  private static void fitTable(MatanEncoder encoder, Graph graph, Job job) {
    Backend ops = job.backend();
    int width = encoder.table.columns();
    try (Scope _ = ops.scope()) {
      TextCnn.Weights weights =
          new TextCnn.Weights(encoder.table, ops.zeros(width, width), ops.zeros(1, width));
      TextStart.fitted(encoder.texts, graph, job, weights);
    }
    encoder.readTable();
  }

  /** Both matrices start as multiples of the identity, and Adam's steps are in proportion. */
  private Learner start(MatanEncoder encoder, Job job) {
    Backend ops = job.backend();
    double square = encoder.typicalSquare();
    double attention = START_SELF_SCORE / square;
    double values = START_VALUE_LENGTH / Math.sqrt(square);
    ops.upload(PairModel.scaledIdentity(dim, attention), encoder.attention);
    ops.upload(PairModel.scaledIdentity(dim, values), encoder.values);
    // Adam moves every value by about its rate, so a wide row needs a lower one.
    double share = rate / Math.sqrt(dim);
    return new MatanLearner(job, encoder, ATTENTION_HASTE * share * attention, share * values);
  }

  private Corpus shortened(Corpus corpus, WordSpace space) {
    return ReadTexts.of(corpus, textLength, knownIn(space));
  }

  private static IntPredicate knownIn(WordSpace space) {
    boolean[] known = space.known();
    return word -> known[word];
  }
}
