package weft.method.encoder;

import java.util.Arrays;
import weft.compute.Backend;
import weft.compute.EdgeSamples;
import weft.compute.Matrix;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Job;
import weft.method.Learner;
import weft.network.Graph;

/** IDNE's word vectors, trained on every node's {@link Partners} against uniform noise. */
final class IdneLearner implements Learner {
  final Decaying words;

  private final Idne settings;
  private final BagEncoder encoder;
  private final Job job;
  private final Backend ops;
  private final Seed seed;
  private final Matrix textGradient;
  private final Clock clock;

  IdneLearner(Idne settings, BagEncoder encoder, Job job) {
    this.settings = settings;
    this.encoder = encoder;
    this.job = job;
    ops = job.backend();
    seed = job.seed().child("idne");
    encoder.start(seed.child("words"));
    words = Decaying.of(ops, encoder.words, settings.schedule().decay(), settings.schedule());
    textGradient = ops.zerosLike(encoder.texts);
    clock = ops.clock();
  }

  Csr partners(Graph graph) {
    return Partners.of(graph.neighbours(), settings.partners(), seed.child("paths"), job.workers());
  }

  @Override
  public Steps on(Graph graph) {
    double[] noise = new double[graph.nodes()];
    Arrays.fill(noise, 1);
    EdgeSamples samples = EdgeSamples.of(partners(graph), noise, settings.negatives());
    NegativeSampling loss = ops.negativeSampling(samples, settings.dim());
    Seed draws = seed.child("negatives");
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(encoder.texts, draws, clock, textGradient);
          encoder.backward(textGradient, words.gradient());
          words.update(clock);
          encoder.forward();
        };
    encoder.forward();
    return new Steps(encoder.repeated(step), loss::loss);
  }

  @Override
  public State state() {
    return State.of(clock, words.table());
  }
}
