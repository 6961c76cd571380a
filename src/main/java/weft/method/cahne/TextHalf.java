package weft.method.cahne;

import weft.compute.Backend;
import weft.compute.Matrix;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Attention;
import weft.compute.TrainingOps.Clock;
import weft.compute.TrainingOps.NegativeSampling;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.EdgeLoss;
import weft.method.Job;
import weft.method.Learner;
import weft.method.TextCnn;
import weft.method.TextParameters;
import weft.network.Corpus;
import weft.network.Graph;

/** Each node's encoded text plus those of its context nodes, trained on the edges. */
final class TextHalf implements Learner {
  private final Cahne settings;
  private final Neighbourhoods neighbourhoods;
  private final Backend ops;
  private final Seed seed;
  private final TextCnn.Weights weights;
  private final TextParameters parameters;
  private final TextCnn encoder;
  private final Matrix texts;
  private final Matrix vectors;
  private final Matrix vectorGradient;
  private final Clock clock;

  /** Contexts at their fixed weights, which is attention that is always even. */
  private record EvenAttention(Backend ops, Sparse contexts, Sparse readers) implements Attention {
    @Override
    public void forward(Matrix x, Matrix out) {
      ops.multiply(contexts, x, 1, x, out);
    }

    @Override
    public void backward(Matrix x, Matrix outGradient, Matrix xGradient) {
      ops.multiply(readers, outGradient, 1, outGradient, xGradient);
    }
  }

  TextHalf(
      Cahne settings,
      Neighbourhoods neighbourhoods,
      Job job,
      Corpus corpus,
      TextCnn.Weights weights,
      Matrix vectors) {
    this.settings = settings;
    this.neighbourhoods = neighbourhoods;
    this.weights = weights;
    this.vectors = vectors;
    ops = job.backend();
    seed = job.seed().child("text");
    encoder = settings.encoder(corpus, vectors.columns(), job);
    parameters = TextParameters.of(ops, weights);
    texts = ops.zerosLike(vectors);
    vectorGradient = ops.zerosLike(vectors);
    clock = ops.clock();
  }

  @Override
  public Steps on(Graph graph) {
    Attention attention = attention(neighbourhoods.contexts(graph));
    NegativeSampling loss =
        EdgeLoss.of(ops, graph.edges(), graph.edges(), settings.negatives(), vectors.columns());
    Seed draws = seed.child("negatives");
    TextCnn.Weights gradients = parameters.gradients();
    boolean fitted = settings.start() == Cahne.Start.FITTED;
    Runnable forward =
        () -> {
          encoder.forward(weights, texts);
          attention.forward(texts, vectors);
        };
    Runnable step =
        () -> {
          clock.tick();
          loss.gradient(vectors, draws, clock, vectorGradient);
          // The vectors are spent until the next forward pass, so they hold the texts' gradient.
          attention.backward(texts, vectorGradient, vectors);
          encoder.backward(weights, texts, vectors, gradients);
          parameters.update(ops, (float) settings.learningRate(), fitted, clock);
          forward.run();
        };
    forward.run();
    return new Steps(ops.replayable(step), loss::loss);
  }

  @Override
  public State state() {
    return State.of(clock, parameters.words(), parameters.kernel(), parameters.bias());
  }

  private Attention attention(Csr contexts) {
    if (settings.variant() == Cahne.Variant.ATTENTION) {
      // Times their number, the softmax's terms average 1: it shifts weight and takes none away.
      return ops.attention(contexts.map((node, _, weight) -> weight * contexts.length(node)));
    }
    return new EvenAttention(ops, ops.sparse(contexts), ops.sparse(contexts.transpose()));
  }
}
