package weft.method.cahne;

import static weft.method.TextCnn.WINDOW;
import static weft.method.Trainer.STEPS;

import java.util.List;
import weft.compute.Backend;
import weft.compute.ConvolutionOps.Pooling;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.TrainingOps;
import weft.core.Csr;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Extent;
import weft.method.Footprint;
import weft.method.Job;
import weft.method.Method;
import weft.method.Operators;
import weft.method.Placement;
import weft.method.Recipe;
import weft.method.Recipe.Needs;
import weft.method.Setting;
import weft.method.Settings;
import weft.method.TextCnn;
import weft.method.TextStart;
import weft.method.Trainer;
import weft.method.WordConvolution;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Newcomers;

/**
 * CAHNE (Zhuo, Zhan, Liu, Xie and Lu 2019). A node's vector is [0.5 s, c], each half at unit
 * length: s is free, and c is the node's text encoded by a CNN plus those of its context nodes.
 * Each half minimises −ln σ(x_u·x_v) − Σ ln σ(−x_u·x_z) over the edges (u, v) and their negatives
 * z.
 *
 * <p>The formulas are reconstructed from the paper's prose. Departures: the {@link Start#FITTED}
 * start, with a slower kernel; attention weights that average 1; steps over the whole graph; and
 * stopping on held-out edges.
 *
 * @param dim the length of the exported vector
 * @param window the convolution's width, in words
 * @param negatives per edge
 * @param steps for each half, or {@link Trainer#AUTOMATIC}
 */
public record Cahne(
    Variant variant,
    int dim,
    Context context,
    int window,
    Tanh tanh,
    int negatives,
    Start start,
    double learningRate,
    int steps)
    implements Method.Inductive {
  private static final Setting<Integer> DIM = Setting.dim(256);
  private static final Setting<Start> START =
      Setting.choice("start", Start.FITTED, "fitted to the graph, or random as in the paper.");
  private static final Setting<Double> RATE =
      Setting.real(
          "learning-rate",
          0,
          0,
          1,
          "Adam's; 0 takes "
              + Start.FITTED.learningRate
              + " from a fitted start and "
              + Start.RANDOM.learningRate
              + " from a random one.");
  private static final Setting<Integer> NEGATIVES =
      Setting.whole("negatives", 5, 1, 100, "Negative samples per edge.");
  private static final Setting<Integer> HOPS =
      Setting.whole("hops", 2, 1, 8, "How far a node's sequence reaches.");
  private static final Setting<Integer> CONTEXTS =
      Setting.whole("contexts", 16, 1, TrainingOps.MOST_CONTEXTS, "Context nodes per node.");
  private static final Setting<Double> DECAY =
      Setting.real("decay", 0.8, 0, 0.999, "A context node's weight over the previous one's.");
  private static final Setting<Tanh> TANH =
      Setting.choice("tanh", Tanh.AFTER, "after the pooling, or before it at every word (slower).");

  public enum Variant {
    PLAIN("cahne", "a text CNN with context nodes, beside free vectors (Zhuo et al. 2019)"),
    ATTENTION("cahne-a", "cahne with attention over the context nodes"),
    STRUCTURE("cahne-structure", "the free vectors of cahne alone");

    private final String methodName;
    private final String summary;

    Variant(String methodName, String summary) {
      this.methodName = methodName;
      this.summary = summary;
    }

    public Recipe recipe() {
      List<Setting<?>> all =
          List.of(DIM, STEPS, START, RATE, NEGATIVES, HOPS, CONTEXTS, DECAY, WINDOW, TANH);
      return this == STRUCTURE
          ? new Recipe(
              methodName, summary, Needs.EDGES, all.subList(0, all.indexOf(CONTEXTS)), this::with)
          : new Recipe(methodName, summary, Needs.EDGES_AND_TEXT, all, this::with);
    }

    private Cahne with(Settings given) {
      Context context = new Context(given.get(HOPS), given.get(CONTEXTS), given.get(DECAY));
      double rate = given.get(RATE) == 0 ? given.get(START).learningRate : given.get(RATE);
      return new Cahne(
          this,
          given.get(DIM),
          context,
          given.get(WINDOW),
          given.get(TANH),
          given.get(NEGATIVES),
          given.get(START),
          rate,
          given.get(STEPS));
    }
  }

  /** Whether the text CNN applies tanh after or before the mean over a text's positions. */
  public enum Tanh {
    AFTER,
    BEFORE
  }

  /** Where training starts, and the learning rate that suits it. */
  public enum Start {
    /** From vectors that already follow the graph. */
    FITTED(0.01),
    /** As the paper does. */
    RANDOM(0.001);

    public final double learningRate;

    Start(double learningRate) {
      this.learningRate = learningRate;
    }

    void write(Corpus corpus, Graph graph, Job job, TextCnn.Weights weights) {
      if (this == FITTED) {
        TextStart.fitted(corpus, graph, job, weights);
      } else {
        TextStart.random(job, weights);
      }
    }
  }

  /** A node's contexts: the first {@code length} within {@code hops}, at falling weights. */
  public record Context(int hops, int length, double decay) {}

  int structureWidth() {
    return needsText() ? dim / 2 : dim;
  }

  float structureLength() {
    return needsText() ? 0.5f : 1;
  }

  boolean needsText() {
    return variant != Variant.STRUCTURE;
  }

  TextCnn encoder(Corpus corpus, int width, Job job) {
    return switch (tanh) {
      case AFTER -> new TextEncoder(job.backend(), corpus, window, width, job.workers());
      case BEFORE -> WordConvolution.pooled(job.backend(), corpus, window, width, Pooling.MEAN);
    };
  }

  @Override
  public Footprint footprint(Extent size) {
    int width = dim - structureWidth();
    Footprint loss = size.edgeLoss(size.nodes(), size.links(), Math.max(width, structureWidth()));
    Footprint structure = size.tall(structureWidth()).times(4).plus(loss);
    Footprint result = size.result(size.nodes(), dim);
    if (!needsText()) {
      return structure.plus(result);
    }
    double between = tanh == Tanh.AFTER ? Math.min(size.nodes(), size.words()) : 2 * size.words();
    double entries =
        tanh == Tanh.AFTER ? size.bags() + 2 * (window - 1) * size.nodes() : size.tokens();
    double contexts = size.nodes() * context.length;
    Footprint text =
        size.tall(width)
            .times(2)
            .plus(
                TextCnn.footprint(size, window, width),
                size.matrix(window * between, width),
                size.bothWays(size.nodes(), window * size.words(), entries),
                size.sparse(2 * size.nodes(), (variant == Variant.ATTENTION ? 3 : 2) * contexts),
                loss);
    Footprint words = size.matrix(size.words(), width);
    Footprint starting = start == Start.FITTED ? TextStart.footprint(size, width) : Footprint.NONE;
    return size.tall(width).plus(text.or(words.plus(starting.or(structure))), result);
  }

  @Override
  public Embedding fit(Network network, Job job) {
    variant.recipe().requireContent(network.corpus().hasText(), false);
    network.graph().requireEdge(variant.methodName);
    return new CahneFit(this, network, job).run();
  }

  /**
   * A newcomer's text is encoded as in training. Its known neighbours' vectors, which already hold
   * their own contexts, stand in for its context nodes and give its free half.
   */
  @Override
  public Table embed(Embedding model, Newcomers newcomers, Job job) {
    Backend ops = job.backend();
    Placement placement = new Placement(ops, model, newcomers);
    int nodes = newcomers.ids().size();
    try (Scope _ = ops.scope()) {
      if (structureWidth() > 0) {
        placement.fill(0, ops.zeros(nodes, structureWidth()), structureLength());
      }
      if (needsText()) {
        Corpus corpus = newcomers.content().corpus();
        Matrix own =
            placement.fromContent(dim - structureWidth(), () -> encode(corpus, model, job));
        placement.fill(structureWidth(), own, 1);
      }
    }
    return placement.vectors();
  }

  /** An empty text gives zeros, and not the bias. */
  Matrix encode(Corpus corpus, Embedding model, Job job) {
    Backend ops = job.backend();
    Matrix texts = ops.zeros(corpus.documents(), dim - structureWidth());
    encoder(corpus, texts.columns(), job).forward(TextCnn.Weights.of(ops, model), texts);
    return Operators.of(ops, Csr.diagonal(texts.rows(), node -> Math.min(1, corpus.length(node))))
        .times(ops, texts);
  }
}
