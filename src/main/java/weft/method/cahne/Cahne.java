package weft.method.cahne;

import static weft.core.WeftException.require;
import static weft.core.WeftException.requireRange;

import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import weft.compute.TrainingOps;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.Trainer;
import weft.network.Network;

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
    int negatives,
    Start start,
    double learningRate,
    int steps)
    implements Method {
  public static final int DEFAULT_DIM = 256;
  public static final int DEFAULT_WINDOW = 2;
  public static final int DEFAULT_NEGATIVES = 5;

  private static final int WIDEST_WINDOW = 16;
  private static final int MOST_NEGATIVES = 100;

  public enum Variant {
    PLAIN("cahne"),
    ATTENTION("cahne-a"),
    STRUCTURE("cahne-structure");

    public final String methodName;

    Variant(String methodName) {
      this.methodName = methodName;
    }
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
  }

  /** A node's contexts: the first {@code length} within {@code hops}, at falling weights. */
  public record Context(int hops, int length, double decay) {
    public static final Context DEFAULT = new Context(2, 16, 0.8);

    private static final int MOST_HOPS = 8;

    public Context {
      requireRange("--hops", hops, 1, MOST_HOPS);
      requireRange("--contexts", length, 1, TrainingOps.MOST_CONTEXTS);
      require(decay >= 0 && decay < 1, "--decay must be at least 0 and below 1, not %s", decay);
    }
  }

  public Cahne {
    requireRange("--dim", dim, 1, TrainingOps.MOST_COLUMNS);
    requireRange("--window", window, 1, WIDEST_WINDOW);
    requireRange("--negatives", negatives, 1, MOST_NEGATIVES);
    requireRange("--steps", steps, Trainer.AUTOMATIC, Trainer.MOST_STEPS);
    require(
        learningRate > 0 && learningRate <= 1,
        "--learning-rate must be above 0 and at most 1, not %s",
        learningRate);
  }

  public static Cahne defaults(Variant variant) {
    return new Cahne(
        variant,
        DEFAULT_DIM,
        Context.DEFAULT,
        DEFAULT_WINDOW,
        DEFAULT_NEGATIVES,
        Start.FITTED,
        Start.FITTED.learningRate,
        Trainer.AUTOMATIC);
  }

  @Override
  public String name() {
    return variant.methodName;
  }

  @Override
  public boolean needsText() {
    return variant != Variant.STRUCTURE;
  }

  @Override
  public Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("dim", dim);
    settings.put("hops", context.hops);
    settings.put("contexts", context.length);
    settings.put("decay", context.decay);
    settings.put("window", window);
    settings.put("negatives", negatives);
    settings.put("start", start.name().toLowerCase(Locale.ROOT));
    settings.put("learningRate", learningRate);
    settings.put("steps", steps);
    return settings;
  }

  @Override
  public Embedding fit(Network network, Job job) {
    require(
        !needsText() || network.corpus().hasText(),
        "%s needs the nodes' texts; cahne-structure does without",
        name());
    require(network.graph().edgeCount() > 0, "%s needs at least one edge", name());
    return new CahneFit(this, network, job).run();
  }
}
