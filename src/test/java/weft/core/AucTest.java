package weft.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AucTest {
  @ParameterizedTest
  @CsvSource({"1, 1, 1", "30, 50, 1", "30, 50, 3", "200, 7, 10", "100, 100, 100000"})
  void countsEveryPairAndATieAsHalf(int positives, int negatives, int levels) {
    Random random = new Random(levels);
    float[] high = scores(positives, levels, random);
    float[] low = scores(negatives, levels, random);
    double wins = 0;
    for (float positive : high) {
      for (float negative : low) {
        wins += positive > negative ? 1 : positive == negative ? 0.5 : 0;
      }
    }
    assertThat(Auc.of(high, low)).isCloseTo(wins / positives / negatives, within(1e-12));
  }

  @Test
  void needsBothKinds() {
    assertThat(Auc.of(new float[0], new float[1])).isNaN();
    assertThat(Auc.of(new float[1], new float[0])).isNaN();
  }

  /** Zeros of both signs are among them. */
  private static float[] scores(int count, int levels, Random random) {
    float[] scores = new float[count];
    for (int i = 0; i < count; i++) {
      scores[i] = random.nextInt(levels) * (random.nextBoolean() ? 1f : -1f);
    }
    return scores;
  }
}
