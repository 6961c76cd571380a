package weft.method.encoder;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleSupplier;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import weft.compute.Backend;
import weft.compute.Matrix;
import weft.core.Csr;
import weft.core.Seed;
import weft.method.Job;
import weft.method.Learner;
import weft.method.Progress;
import weft.method.TfIdf;
import weft.network.Content;
import weft.network.Corpus;
import weft.network.Graph;
import weft.testing.Cards;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;

/** Each whole model's gradient against finite differences of its loss, written out pair by pair. */
class GradientsTest {
  private static final int NODES = 12;
  private static final int WORDS = 7;
  private static final int WIDTH = 3;
  private static final double DECAY = 0.2;
  private static final Graph GRAPH = Networks.random(NODES, true, 0.15, new Random(1));
  private static final Corpus CORPUS =
      Networks.corpus(NODES, WORDS, node -> new Random(node).ints(node % 5, 0, WORDS).toArray());

  @AutoClose private final Cpu cpu = new Cpu(1);
  private final double[][] bags = Dense.of(TfIdf.of(CORPUS, cpu.workers).rows());
  private final double[][] words = Dense.random(WORDS, WIDTH, 0.8, new Random(2));

  @Test
  void onTheCpu() {
    checkGvnrT(cpu.job(1));
    checkIdne(cpu.job(1));
  }

  @Tag("cuda")
  @Test
  void onACard() {
    try (Backend card = Cards.open(Cards.first())) {
      Job job = new Job(card, cpu.workers, Seed.of(1), Progress.SILENT);
      checkGvnrT(job);
      checkIdne(job);
    }
  }

  private void checkGvnrT(Job job) {
    Backend ops = job.backend();
    GvnrT method = (GvnrT) GvnrT.RECIPE.method(Map.of("weight-decay", "" + DECAY));
    BagEncoder encoder = new BagEncoder(new Content(CORPUS, null), WIDTH, job);
    Matrix places = ops.zeros(NODES, WIDTH);
    GvnrTLearner learner = new GvnrTLearner(method, encoder, places, GRAPH, job);
    double[][] u = Dense.random(NODES, WIDTH, 1, new Random(3));
    ops.copy(Dense.upload(ops, u), places);
    Learner.Steps steps = learner.on(GRAPH);
    stepFromWords(ops, encoder, steps);

    Csr targets = learner.targets(GRAPH);
    DoubleSupplier fit =
        () -> {
          double loss = 0;
          for (int i = 0; i < NODES; i++) {
            for (int entry = targets.start(i); entry < targets.end(i); entry++) {
              double[] v = text(targets.indices()[entry]);
              loss += Math.pow(Dense.dot(u[i], v) - targets.values()[entry], 2) / 2;
              for (double[] drawn : u) {
                loss += method.zeros() / NODES * Math.pow(Dense.dot(drawn, v), 2) / 2;
              }
            }
          }
          return loss;
        };
    double penalty = DECAY * targets.entries() / targets.filledRows();
    DoubleSupplier loss =
        () ->
            fit.getAsDouble()
                + penalty / 2 * (squares(words) + GvnrTLearner.DECAY_OF_PLACES * squares(u));
    assertThat(steps.loss().getAsDouble()).isCloseTo(fit.getAsDouble(), withinPercentage(0.01));
    assertThat(
            Dense.relativeError(
                Dense.download(ops, learner.words.gradient()), Dense.slopes(words, loss)))
        .isLessThan(1e-4);
    assertThat(
            Dense.relativeError(
                Dense.download(ops, learner.places.gradient()), Dense.slopes(u, loss)))
        .isLessThan(1e-4);
  }

  /** The negatives are drawn, so it is their mean gradient that must agree. */
  private void checkIdne(Job job) {
    Backend ops = job.backend();
    Idne method =
        (Idne)
            Idne.RECIPE.method(
                Map.of("dim", "" + WIDTH, "negatives", "2", "weight-decay", "" + DECAY));
    BagEncoder encoder = new BagEncoder(new Content(CORPUS, null), WIDTH, job);
    IdneLearner learner = new IdneLearner(method, encoder, job);
    Learner.Steps steps = learner.on(GRAPH);
    int draws = 200;
    double[][] mean = new double[WORDS][WIDTH];
    for (int draw = 0; draw < draws; draw++) {
      stepFromWords(ops, encoder, steps);
      double[][] gradient = Dense.download(ops, learner.words.gradient());
      for (int cell = 0; cell < WORDS * WIDTH; cell++) {
        mean[cell / WIDTH][cell % WIDTH] += gradient[cell / WIDTH][cell % WIDTH] / draws;
      }
    }

    double[][] partners = Dense.of(learner.partners(GRAPH));
    DoubleSupplier loss =
        () -> {
          double sum = DECAY / 2 * squares(words);
          for (int i = 0; i < NODES; i++) {
            for (int j = 0; j < NODES; j++) {
              double score = Dense.dot(text(i), text(j));
              sum +=
                  partners[i][j] * Math.log1p(Math.exp(-score))
                      + 2 * Math.log1p(Math.exp(score)) / NODES;
            }
          }
          return sum;
        };
    assertThat(Dense.relativeError(mean, Dense.slopes(words, loss))).isLessThan(0.03);
  }

  private void stepFromWords(Backend ops, BagEncoder encoder, Learner.Steps steps) {
    ops.copy(Dense.upload(ops, words), encoder.words);
    encoder.forward();
    steps.step().run();
  }

  private double[] text(int node) {
    double[] sum = new double[WIDTH];
    for (int cell = 0; cell < WORDS * WIDTH; cell++) {
      sum[cell % WIDTH] += bags[node][cell / WIDTH] * words[cell / WIDTH][cell % WIDTH];
    }
    return sum;
  }

  private static double squares(double[][] rows) {
    return Arrays.stream(rows).mapToDouble(row -> Dense.dot(row, row)).sum();
  }
}
