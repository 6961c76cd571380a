package weft.method.baselines;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.SoftmaxOps.SampledSoftmax;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Clock;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Operator;
import weft.method.Parameter;
import weft.network.Graph;

/**
 * ASNE's weights. A source is [1, I_i, T_i λE] and a target [b_j, O_j], so that their dot product
 * holds the bias. The encoder is λE, which Adam trains at λ times the rate.
 */
final class AsneLearner implements Learner {
  /** What is left of a larger start drowns the cosines of nodes with few edges. */
  private static final float START_RADIUS = 0.01f;

  private final Asne settings;
  private final Backend ops;
  private final Seed seed;
  private final Operator content;
  private final Matrix vectors;
  private final Clock clock;

  /** [1, I], whose first column never gets a gradient. */
  private final Parameter identities;

  private final Parameter encoder;
  private final Parameter targets;
  private final Matrix sources;
  private final Matrix sourceGradient;

  /** The encoded content, or its gradient. */
  private final Matrix encoded;

  AsneLearner(Asne settings, Job job, Operator content, Matrix encoder, Matrix vectors) {
    this.settings = settings;
    this.content = content;
    this.vectors = vectors;
    ops = job.backend();
    seed = job.seed().child("asne");
    int nodes = vectors.rows();
    Table ones = Table.of(nodes, 1 + settings.identityWidth(), (_, c) -> c == 0 ? 1 : 0);
    identities = Parameter.of(ops, ops.upload(ones));
    ops.fillUniform(
        encoder, START_RADIUS * (float) settings.contentWeight(), seed.child("encoder"));
    this.encoder = Parameter.of(ops, encoder);
    sources = ops.zeros(nodes, 1 + settings.dim());
    sourceGradient = ops.zerosLike(sources);
    targets = Parameter.of(ops, ops.zerosLike(sources));
    ops.fillUniform(targets.values(), START_RADIUS, seed.child("targets"));
    encoded = ops.zeros(nodes, settings.contentWidth());
    clock = ops.clock();
  }

  /** The step is not replayed, since text beside features needs memory of its own. */
  @Override
  public Steps on(Graph graph) {
    SampledSoftmax loss = ops.sampledSoftmax(graph.edges().withUnitMean(), settings.noise());
    Sparse trained = ops.sparse(Targets.of(graph));
    Seed draws = seed.child("noise");
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(
              sources, targets.values(), draws, clock, sourceGradient, targets.gradient());
          update();
          forward(trained);
        };
    forward(trained);
    return new Steps(step, loss::loss);
  }

  @Override
  public State state() {
    return State.of(clock, identities, encoder, targets);
  }

  private void forward(Sparse trained) {
    int split = identities.values().columns();
    content.forward().apply(encoder.values(), encoded);
    ops.copyColumns(identities.values(), 0, sources, 0, split);
    ops.copyColumns(encoded, 0, sources, split, encoded.columns());
    // The gradient is spent until the next step, so it holds the sum.
    ops.multiply(trained, targets.values(), 1, sources, sourceGradient);
    ops.copyColumns(sourceGradient, 1, vectors, 0, vectors.columns());
  }

  private void update() {
    int split = identities.values().columns();
    ops.copyColumns(sourceGradient, 1, identities.gradient(), 1, split - 1);
    ops.copyColumns(sourceGradient, split, encoded, 0, encoded.columns());
    content.backward().apply(encoded, encoder.gradient());
    float rate = (float) settings.learningRate();
    identities.update(ops, rate, clock);
    encoder.update(ops, rate * (float) settings.contentWeight(), clock);
    targets.update(ops, rate, clock);
  }
}
