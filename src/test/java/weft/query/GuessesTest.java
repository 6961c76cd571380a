package weft.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Table;
import weft.evaluate.Blobs;
import weft.network.Labels;
import weft.query.Guesses.Guess;
import weft.testing.Cpu;

class GuessesTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  /** Knows the labels of the first nodes, and guesses those of the rest. */
  private Guesses guess(Table vectors, Labels truth, int known, int top) {
    Labels shown = new Labels(truth.classes(), truth.ofNode().filter((node, _) -> node < known));
    int[] rest = IntStream.range(known, vectors.rows()).toArray();
    Guesses.Asked asked = new Guesses.Asked(vectors, Blobs.bare(vectors.rows()).ids(), rest);
    return Guesses.of(vectors, shown, asked, top, cpu.job(1));
  }

  @ParameterizedTest(name = "several labels: {0}, {1} classes, noise {2}")
  @CsvSource({"false, 2, 1", "false, 30, 0.3", "false, 30, 100", "true, 30, 0.3"})
  void labelsAreRightAsOftenAsTheirConfidencesSay(boolean several, int classes, double noise) {
    Labels truth = several ? Blobs.overlapping(11_000, classes) : Blobs.inTurn(11_000, classes);
    Guesses guesses = guess(Blobs.vectors(truth, noise), truth, 1500, 2);
    double[] excess = new double[5];
    for (int place = 0; place < guesses.ids().size(); place++) {
      for (Guess guess : guesses.at(place)) {
        boolean right =
            truth.ofNode().find(1500 + place, truth.classes().indexOf(guess.label())) >= 0;
        excess[Math.min(4, (int) (5 * guess.confidence()))] += guess.confidence() - (right ? 1 : 0);
      }
    }
    double error = IntStream.range(0, 5).mapToDouble(bin -> Math.abs(excess[bin])).sum();
    assertThat(error / (2 * 9500)).isLessThan(0.03);
  }

  @Test
  void givesEachNodeItsOwnLabelsAndAZeroVectorNone() {
    Labels truth = Blobs.overlapping(300, 5);
    Table vectors = Blobs.vectors(truth, 0.02);
    IntStream.range(0, vectors.columns()).forEach(column -> vectors.set(299, column, 0));
    Guesses guesses = guess(vectors, truth, 200, Guesses.LIKELY);
    assertThat(guesses.ids()).hasSize(99).startsWith("node200").doesNotContain("node299");
    assertThat(guesses.at(0)).extracting(Guess::label).containsExactly("class000");
    assertThat(guesses.at(1))
        .extracting(Guess::label)
        .containsExactlyInAnyOrder("class001", "class002");
  }

  @Test
  void aFewExamplesGiveChancesThatAddUpAndAreNotCertain() {
    Labels truth = Blobs.inTurn(9, 3);
    List<Guess> all = guess(Blobs.vectors(truth, 0.02), truth, 6, 10).at(1);
    assertThat(all).hasSize(3);
    assertThat(all.getFirst().label()).isEqualTo("class001");
    assertThat(all.getFirst().confidence()).isBetween(0.6f, 0.999f);
    assertThat(all.stream().mapToDouble(Guess::confidence).sum()).isCloseTo(1, within(1e-6));
  }
}
