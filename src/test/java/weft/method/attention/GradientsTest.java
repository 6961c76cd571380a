package weft.method.attention;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Job;
import weft.method.Parameter;
import weft.method.Progress;
import weft.method.TextCnn;
import weft.network.Corpus;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

/** Each whole model's gradients against central differences of its own loss. */
class GradientsTest {
  private static final int WIDTH = 5;
  private static final int WORDS = 9;
  private static final int[] LENGTHS = {4, 0, 1, 19, 7};
  private static final int[] SIDES = {0, 3, 0, 4, 3, 4, 3, 1, 2, 0, 2, 3, 1, 2, 1, 4, 4, 0, 4, 2};
  private static final double NUDGE = 4e-3;

  @AutoClose private final Cpu cpu = new Cpu(1);

  private final Random random = new Random(1);
  private final Corpus texts =
      Networks.corpus(LENGTHS.length, WORDS, t -> random.ints(LENGTHS[t], 0, WORDS).toArray());

  @Test
  void agreeOnTheCpu() {
    checkCane(cpu.job(1));
    checkMatan(cpu.job(1));
  }

  @Tag("cuda")
  @Test
  void agreeOnACard() {
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      checkCane(job);
      checkMatan(job);
    }
  }

  private void checkCane(Job job) {
    Backend ops = job.backend();
    TextCnn.Weights weights =
        new TextCnn.Weights(drawn(ops, WORDS), drawn(ops, 2 * WIDTH), drawn(ops, 1));
    CaneEncoder encoder = new CaneEncoder(ops, texts, weights, drawn(ops, WIDTH));
    Cane.Training training = new Cane.Training(1, Cane.Start.RANDOM, 0.01, 0.7, 0.2);
    CaneLearner cane = new CaneLearner(training, job, encoder, drawn(ops, LENGTHS.length), true);
    check(
        cane,
        encoder,
        List.of(
            cane.text.words(),
            cane.text.kernel(),
            cane.text.bias(),
            cane.attention,
            cane.structure));
  }

  private void checkMatan(Job job) {
    Backend ops = job.backend();
    MatanEncoder encoder =
        new MatanEncoder(ops, texts, drawn(ops, WORDS), drawn(ops, WIDTH), drawn(ops, WIDTH));
    MatanLearner matan = new MatanLearner(job, encoder, 0.01, 0.01);
    check(matan, encoder, List.of(matan.attention, matan.values));
  }

  /** Along the gradient itself, which shows its scale, and along two random directions. */
  private void check(PairLearner learner, PairEncoder encoder, List<Parameter> parameters) {
    Backend ops = learner.ops;
    PairLearner.Gradient gradient = learner.gradient(SIDES.length);
    for (Parameter parameter : parameters) {
      Table start = ops.download(parameter.values());
      encoder.encode();
      var _ = gradient.at(SIDES);
      double[][] slopes = Dense.download(ops, parameter.gradient());
      double length = Math.sqrt(dot(slopes, slopes));
      assertThat(length).isGreaterThan(1e-2);
      for (int turn = 0; turn < 3; turn++) {
        double[][] way = turn == 0 ? slopes : Dense.random(start.rows(), WIDTH, 1, random);
        double step = NUDGE / Math.sqrt(dot(way, way));
        double rise = 0;
        for (int sign : new int[] {1, -1}) {
          ops.upload(
              Table.of(start.rows(), WIDTH, (r, c) -> start.get(r, c) + sign * step * way[r][c]),
              parameter.values());
          encoder.encode();
          rise += sign * gradient.at(SIDES);
        }
        assertThat(rise / (2 * NUDGE))
            .isCloseTo(step * dot(slopes, way) / NUDGE, within(2e-3 * length + 1e-4));
      }
      ops.upload(start, parameter.values());
    }
  }

  private Matrix drawn(Backend ops, int rows) {
    return Dense.upload(ops, Dense.random(rows, WIDTH, 0.9, random));
  }

  private static double dot(double[][] a, double[][] b) {
    return IntStream.range(0, a.length).mapToDouble(row -> Dense.dot(a[row], b[row])).sum();
  }
}
