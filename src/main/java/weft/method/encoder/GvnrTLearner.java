package weft.method.encoder;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.RegressionOps.SquaredError;
import weft.compute.Scope;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Clock;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Job;
import weft.method.Learner;
import weft.network.Graph;

/**
 * GVNR-t's tables: U for the nodes, and the encoder that gives V.
 *
 * <p>No zeros are drawn. On average they cost ½ Σ_j c_j Σ_i (U_i·V_j)², where c_j is the zeros that
 * column j's entries bring, over the number of nodes. That is half the dot product of two Gram
 * matrices, UᵀU and Vᵀ diag(c) V.
 */
final class GvnrTLearner implements Learner {
  /**
   * U decays this much of what the words do: a row of it serves one node, and cannot overfit
   * others.
   */
  static final double DECAY_OF_PLACES = 0.1;

  final Decaying words;
  final Decaying places;

  private final GvnrT settings;
  private final BagEncoder encoder;
  private final Job job;
  private final Backend ops;
  private final Seed seed;
  private final Graph firstGraph;
  private final Csr firstTargets;
  private final Matrix u;
  private final Matrix weighedTexts;
  private final Matrix textGradient;
  private final Matrix placeGram;
  private final Matrix textGram;
  private final Clock clock;

  GvnrTLearner(GvnrT settings, BagEncoder encoder, Matrix u, Graph graph, Job job) {
    this.settings = settings;
    this.encoder = encoder;
    this.u = u;
    this.job = job;
    ops = job.backend();
    seed = job.seed().child("gvnr-t");
    firstGraph = graph;
    firstTargets = count(graph);
    encoder.start(seed.child("words"));
    try (Scope _ = ops.scope()) {
      ops.multiply(ops.sparse(firstTargets), encoder.texts, u);
    }
    ops.normalizeRows(u, 1);
    // By the entries in a row, so that the penalty keeps its share of the loss at any threshold.
    double penalty =
        settings.schedule().decay()
            * firstTargets.entries()
            / Math.max(1, firstTargets.filledRows());
    words = Decaying.of(ops, encoder.words, penalty, settings.schedule());
    places = Decaying.of(ops, u, penalty * DECAY_OF_PLACES, settings.schedule());
    weighedTexts = ops.zerosLike(u);
    textGradient = ops.zerosLike(u);
    placeGram = ops.zeros(u.columns(), u.columns());
    textGram = ops.zerosLike(placeGram);
    clock = ops.clock();
  }

  /** ln(1 + X), without the columns of the nodes that have no text to fit them with. */
  @SuppressWarnings("ReferenceEquality")
  Csr targets(Graph graph) {
    return graph == firstGraph ? firstTargets : count(graph);
  }

  @Override
  public Steps on(Graph graph) {
    Csr targets = targets(graph);
    Csr columns = targets.transpose();
    SquaredError byPlace = ops.squaredError(targets);
    SquaredError byText = ops.squaredError(columns);
    double zerosPerEntry = settings.zeros() / graph.nodes();
    Sparse zeros = ops.sparse(Csr.diagonal(graph.nodes(), j -> zerosPerEntry * columns.length(j)));
    Matrix v = encoder.texts;
    Runnable step =
        () -> {
          clock.tick();
          ops.multiply(zeros, v, weighedTexts);
          ops.transposeMultiply(v, weighedTexts, textGram);
          ops.transposeMultiply(u, u, placeGram);
          ops.multiply(u, textGram, 0, places.gradient());
          ops.multiply(weighedTexts, placeGram, 0, textGradient);
          byPlace.addGradient(u, v, places.gradient());
          byText.addGradient(v, u, textGradient);
          encoder.backward(textGradient, words.gradient());
          places.update(clock);
          words.update(clock);
          encoder.forward();
        };
    encoder.forward();
    return new Steps(encoder.repeated(step), () -> byPlace.loss() + lossOfZeros());
  }

  @Override
  public State state() {
    return State.of(clock, words.table(), places.table());
  }

  private Csr count(Graph graph) {
    Csr counts = settings.cooccurrence().count(graph, seed.child("walks"), job.workers());
    settings.cooccurrence().requireMeetings(counts);
    return counts
        .filter((_, entry) -> encoder.hasContent(counts.indices()[entry]))
        .map((_, _, count) -> StrictMath.log1p(count));
  }

  private double lossOfZeros() {
    float[] left = ops.download(placeGram).toArray();
    float[] right = ops.download(textGram).toArray();
    double sum = 0;
    for (int i = 0; i < left.length; i++) {
      sum += (double) left[i] * right[i];
    }
    return sum / 2;
  }
}
