package weft.method.baselines;

import org.apache.commons.math3.util.FastMath;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Scope;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Table;
import weft.method.EdgeLoss;
import weft.method.Job;
import weft.method.Learner;
import weft.method.TextCnn;
import weft.method.TextParameters;
import weft.method.TextStart;
import weft.network.Corpus;
import weft.network.Graph;

/** The naive combination's text CNN, trained on the edges from a random start. */
final class NaiveText implements Learner {
  private static final int NEGATIVES = 1;

  private final Backend ops;
  private final Seed draws;
  private final TextCnn cnn;
  private final TextCnn.Weights weights;
  private final TextParameters parameters;
  private final float rate;
  private final Matrix texts;
  private final Matrix gradient;
  private final Clock clock;

  NaiveText(
      Job job, Corpus corpus, TextCnn cnn, TextCnn.Weights weights, double rate, Matrix texts) {
    this.cnn = cnn;
    this.weights = weights;
    this.rate = (float) rate;
    this.texts = texts;
    ops = job.backend();
    draws = job.seed().child("text").child("negatives");
    parameters = TextParameters.of(ops, weights);
    gradient = ops.zerosLike(texts);
    clock = ops.clock();
    TextStart.random(job, weights);
    centre(corpus);
  }

  @Override
  public Steps on(Graph graph) {
    NegativeSampling loss =
        EdgeLoss.of(ops, graph.edges(), graph.edges(), NEGATIVES, texts.columns());
    TextCnn.Weights gradients = parameters.gradients();
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(texts, draws, clock, gradient);
          cnn.backward(weights, texts, gradient, gradients);
          parameters.update(ops, rate, /* slowKernel= */ false, clock);
          cnn.forward(weights, texts);
        };
    cnn.forward(weights, texts);
    return new Steps(ops.replayable(step), loss::loss);
  }

  @Override
  public State state() {
    return State.of(clock, parameters.words(), parameters.kernel(), parameters.bias());
  }

  /** Maxima are all positive, so without this every pair would start with a huge score. */
  private void centre(Corpus corpus) {
    Csr filled = Csr.row(texts.rows(), text -> Math.min(1, corpus.length(text))).withUnitSums();
    cnn.forward(weights, texts);
    try (Scope _ = ops.scope()) {
      ops.multiply(ops.sparse(filled), texts, weights.bias());
    }
    Table mean = ops.download(weights.bias());
    ops.upload(
        Table.of(1, mean.columns(), (_, c) -> -FastMath.atanh(mean.get(0, c))), weights.bias());
  }
}
