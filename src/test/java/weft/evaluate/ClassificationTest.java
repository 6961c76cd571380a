package weft.evaluate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import weft.core.Table;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.network.Corpus;
import weft.network.Labels;
import weft.network.Network;
import weft.network.Newcomers;
import weft.testing.Cpu;
import weft.testing.Networks;
import weft.testing.Planted;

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

  /** Embeds a text as its counts of each community's words, and notes what it was shown. */
  private record Spy(List<Network> trained) implements Method.Inductive {
    @Override
    public Embedding fit(Network network, Job job) {
      trained.add(network);
      return new Embedding(Table.zeros(network.nodes(), 4), Map.of(), Map.of());
    }

    @Override
    public Table embed(Embedding model, Newcomers newcomers, Job job) {
      assertThat(newcomers.links().entries()).isZero();
      Corpus texts = newcomers.content().corpus();
      return Table.of(
          texts.documents(),
          4,
          (node, community) ->
              IntStream.range(texts.offsets()[node], texts.offsets()[node + 1])
                  .mapToObj(at -> texts.words().get(texts.tokens()[at]).substring("word".length()))
                  .filter(word -> Planted.community(Integer.parseInt(word)) == community)
                  .count());
    }
  }

  @Test
  void theInductiveFormTrainsOnTheLabelledShareAloneAndEmbedsFromText() {
    Network network = Networks.of(Planted.links(200, 0.9), Planted.texts(200, 0.8, 1));
    List<String> train = network.ids().subList(61, 160);
    Spy spy = new Spy(new ArrayList<>());
    Scores scores =
        new InductiveClassification(new Classification(train))
            .score(spy, network, Blobs.inTurn(200, 4), cpu.job(1));
    assertThat(spy.trained).singleElement().extracting(Network::ids).isEqualTo(train);
    assertThat(scores.get("Micro-F1")).isGreaterThan(0.97);
  }
}
