package weft.method.attention;

import static weft.method.attention.EdgeDraws.SIDES;

import java.util.Arrays;
import java.util.List;
import weft.compute.Matrix;
import weft.compute.MutualOps.Mutual;
import weft.compute.Sparse;
import weft.compute.TrainingOps.Clock;
import weft.method.Job;
import weft.method.Parameter;
import weft.network.Graph;

/** MATAN's loss and updates. */
final class MatanLearner extends PairLearner {
  final Parameter attention;
  final Parameter values;

  private final MatanEncoder encoder;
  private final double attentionRate;
  private final double valueRate;
  private final Sparse occurrences;
  private final Matrix queryGradient;
  private final Matrix tableGradient;

  MatanLearner(Job job, MatanEncoder encoder, double attentionRate, double valueRate) {
    super(job, encoder);
    this.encoder = encoder;
    this.attentionRate = attentionRate;
    this.valueRate = valueRate;
    attention = Parameter.of(ops, encoder.attention);
    values = Parameter.of(ops, encoder.values);
    occurrences = ops.sparse(encoder.lookUps.transpose());
    queryGradient = ops.zerosLike(encoder.queries);
    tableGradient = ops.zerosLike(encoder.table);
  }

  /** Every source is as likely as any other, and so is every noise node. */
  @Override
  EdgeDraws draws(Graph graph) {
    double[] noise = new double[graph.nodes()];
    Arrays.fill(noise, 1);
    return EdgeDraws.of(graph, graph.edges().withUnitSums(), noise);
  }

  @Override
  Gradient gradient(int count) {
    Matrix means = ops.zeros(count, encoder.words.columns());
    Matrix summaries = ops.zerosLike(means);
    Matrix slopes = ops.zerosLike(means);
    Contrasts terms = new Contrasts(count / 2);
    for (int at = 0; at < count; at += SIDES) {
      terms.pull(at, at + 1, 1);
      terms.push(at + 2, at + 3, 1);
    }
    return sides -> {
      Mutual pairs = encoder.attend(sides, means);
      ops.multiply(means, encoder.values, 0, summaries);
      double loss = terms.gradient(ops, summaries, slopes);
      ops.transposeMultiply(means, slopes, values.gradient());
      // The means are spent, so they hold their own gradient.
      ops.multiplyByTranspose(slopes, encoder.values, 0, means);
      pairs.backward(encoder.queries, encoder.words, means, queryGradient, null);
      ops.multiply(occurrences, queryGradient, tableGradient);
      ops.transposeMultiply(encoder.table, tableGradient, attention.gradient());
      return loss;
    };
  }

  @Override
  List<Parameter> parameters() {
    return List.of(attention, values);
  }

  @Override
  void update(Clock clock) {
    attention.update(ops, (float) attentionRate, clock);
    values.update(ops, (float) valueRate, clock);
  }
}
