package weft.method.attention;

import static weft.method.attention.EdgeDraws.SIDES;

import java.util.Arrays;
import java.util.List;
import weft.compute.Matrix;
import weft.compute.MutualOps.Mutual;
import weft.compute.TrainingOps.Clock;
import weft.method.Job;
import weft.method.Parameter;
import weft.method.TextParameters;
import weft.network.Graph;

/** CANE's loss and updates. */
final class CaneLearner extends PairLearner {
  private static final double NOISE_POWER = 0.75;
  private static final int TERMS_PER_EDGE = 8;

  final TextParameters text;
  final Parameter attention;
  final Parameter structure;

  private final Cane.Training training;
  private final CaneEncoder encoder;
  private final boolean directed;
  private final Matrix queryGradient;
  private final Matrix wordGradient;
  private final Matrix identity;
  private final Matrix oneWayGradient;

  CaneLearner(
      Cane.Training training, Job job, CaneEncoder encoder, Matrix structure, boolean directed) {
    super(job, encoder);
    this.training = training;
    this.encoder = encoder;
    this.directed = directed;
    this.structure = Parameter.of(ops, structure);
    text = TextParameters.of(ops, encoder.weights);
    attention = Parameter.of(ops, encoder.attention);
    queryGradient = ops.zerosLike(encoder.words);
    wordGradient = ops.zerosLike(encoder.words);
    identity = ops.upload(PairModel.scaledIdentity(structure.columns(), 1));
    oneWayGradient = ops.zerosLike(identity);
  }

  @Override
  EdgeDraws draws(Graph graph) {
    double[] noise = graph.strengths();
    Arrays.setAll(noise, node -> StrictMath.pow(noise[node], NOISE_POWER));
    return EdgeDraws.of(graph, graph.edges(), noise);
  }

  /** The sides' vectors t and the nodes' vectors s are stacked, since the loss mixes them. */
  @Override
  Gradient gradient(int count) {
    int nodes = structure.values().rows();
    Matrix stack = ops.zeros(Math.addExact(count, nodes), identity.columns());
    Matrix slopes = ops.zerosLike(stack);
    return sides -> {
      Mutual pairs = encoder.attend(sides, stack.slice(0, count));
      ops.copy(structure.values(), stack.slice(count, nodes));
      double loss = contrasts(sides).gradient(ops, stack, slopes);
      ops.copy(slopes.slice(count, nodes), structure.gradient());
      encoder.backward(
          pairs,
          slopes.slice(0, count),
          queryGradient,
          wordGradient,
          text.gradients(),
          attention.gradient());
      return loss;
    };
  }

  @Override
  List<Parameter> parameters() {
    return List.of(text.words(), text.kernel(), text.bias(), attention, structure);
  }

  @Override
  void update(Clock clock) {
    if (!directed) {
      // A symmetric W stays so, and the order of a pair then makes no difference.
      ops.copy(attention.gradient(), oneWayGradient);
      ops.multiplyByTranspose(identity, oneWayGradient, 1, attention.gradient());
    }
    float rate = (float) training.rate();
    text.update(ops, rate, training.start() == Cane.Start.FITTED, clock);
    attention.update(ops, rate * training.start().attentionRate, clock);
    structure.update(ops, rate * training.start().structureRate, clock);
    ops.normalizeRows(structure.values(), 1);
  }

  private Contrasts contrasts(int[] sides) {
    Contrasts terms = new Contrasts(Math.multiplyExact(TERMS_PER_EDGE, sides.length / SIDES));
    for (int at = 0; at < sides.length; at += SIDES) {
      int u = sides.length + sides[at];
      int v = sides.length + sides[at + 1];
      int z = sides.length + sides[at + 3];
      terms.pull(u, v, 1);
      terms.push(u, z, 1);
      terms.pull(at, at + 1, training.textWeight());
      terms.push(at + 2, at + 3, training.textWeight());
      terms.pull(u, at + 1, training.crossWeight());
      terms.push(u, at + 3, training.crossWeight());
      terms.pull(v, at, training.crossWeight());
      terms.push(v, at + 3, training.crossWeight());
    }
    return terms;
  }
}
