package weft.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weft.core.Table;
import weft.network.Labels;
import weft.network.Network;
import weft.testing.Cpu;

class ClassificationTest {
  @AutoClose private final Cpu cpu = new Cpu(2);

  private Scores score(Classification task, Table vectors, Labels labels, long seed) {
    return task.score(vectors, Blobs.bare(vectors.rows()), labels, cpu.job(seed));
  }

  @Test
  void f1CountsEachKindOfMistake() {
    // Of the last six, node 33 looks like class 1 and is not. Class 2 is never tested.
    int[] tested = {0, 0, 0, 0, 1, 1};
    Labels labels =
        Blobs.labels(
            37, 3, v -> v == 36 ? new int[0] : new int[] {v < 30 ? v % 3 : tested[v - 30]});
    Table vectors = Blobs.vectors(labels, 0.01);
    vectors.set(33, 1, 5);
    List<String> train = IntStream.range(0, 30).mapToObj(node -> "node" + node).toList();
    Scores scores = score(new Classification(train), vectors, labels, 1);
    assertThat(scores.get("Micro-F1")).isCloseTo(5.0 / 6, within(1e-9));
    assertThat(scores.get("Macro-F1")).isCloseTo((6.0 / 7 + 4.0 / 5) / 3, within(1e-9));
    assertThat(scores.counts()).containsEntry("training nodes", 30).containsEntry("test nodes", 6);
  }

  @Test
  void findsSeveralLabelsAndDoesBetterWhenToldHowMany() {
    Labels labels = Blobs.overlapping(20_000, 5);
    Scores clear = score(new Classification(0.1), Blobs.vectors(labels, 0.05), labels, 1);
    assertThat(clear.values().values()).hasSize(5).allMatch(value -> value > 0.999);
    Scores noisy = score(new Classification(0.1), Blobs.vectors(labels, 0.5), labels, 1);
    assertThat(noisy.get("untold Micro-F1")).isBetween(0.7, noisy.get("Micro-F1") - 0.01);
  }

  @Test
  void noiseScoresAtChanceThoughItCanBeLearnedByHeart() {
    Labels labels = Blobs.inTurn(600, 100);
    Table noise = Blobs.vectors(labels, 1000);
    Scores scores = score(new Classification(0.5), noise, labels, 1);
    assertThat(scores.get("Micro-F1")).isLessThan(0.04);
    assertThat(scores.get("Micro-AUC")).isBetween(0.35, 0.55);
    assertThat(score(new Classification(0.5), noise, labels, 1).values())
        .isEqualTo(scores.values());
    assertThat(score(new Classification(0.5), noise, labels, 2).values())
        .isNotEqualTo(scores.values());
  }

  @Test
  void refusesWhatCannotBeScored() {
    Network network = Blobs.bare(6);
    Labels labels = Blobs.inTurn(6, 2);
    assertThatThrownBy(() -> new Classification(0.1).check(network, labels))
        .hasMessageContaining("none of the 6 labelled nodes to train on");
    assertThatThrownBy(() -> new Classification(network.ids()).check(network, labels))
        .hasMessageContaining("to test");
    assertThatThrownBy(() -> new Classification(List.of("node1", "x")).check(network, labels))
        .hasMessageContaining("no node 'x'");
    assertThatThrownBy(() -> new Classification(0.5).check(network, Blobs.inTurn(6, 1)))
        .hasMessageContaining("one class");
    assertThatThrownBy(() -> new Classification(0.5).check(network, Blobs.inTurn(6, 10_001)))
        .hasMessageContaining("past the limit");
  }
}
