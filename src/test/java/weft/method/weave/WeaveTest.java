package weft.method.weave;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Seed;
import weft.core.Table;
import weft.method.Embedding;
import weft.network.Corpus;
import weft.network.Graph;
import weft.network.Network;
import weft.network.Sample;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class WeaveTest {
  private static final int NODES = 400;

  @AutoClose private final Cpu cpu = new Cpu(1);

  @Test
  void leansOnLinksWhenTheTextIsNoise() {
    Embedding model = fit(Planted.links(NODES, 0.95), Planted.texts(NODES, 0, 2));
    assertThat(Layout.of(model).linkShare()).isGreaterThan(0.5);
    assertThat(Planted.recovered(model.vectors(), model.vectors())).isGreaterThan(0.95);
  }

  @Test
  void leansOnTextWhenTheLinksAreNoise() {
    Embedding model = fit(Planted.links(NODES, 0), Planted.texts(NODES, 0.9, 2));
    assertThat(Planted.recovered(model.vectors(), model.vectors())).isGreaterThan(0.95);
  }

  /** The smaller network has too few edges to tune on. */
  @ParameterizedTest
  @CsvSource({"24, one", "24, identical", "400, one", "400, identical"})
  void textThatTellsNothingDoesNotHideTheLinks(int nodes, String texts) {
    Corpus corpus =
        Planted.pick(
            Planted.texts(1, 0, 2), nodes, node -> node == 0 || texts.equals("identical") ? 0 : -1);
    Table vectors = fit(Planted.links(nodes, 1), corpus).vectors();
    assertThat(Planted.recovered(vectors, vectors)).isGreaterThan(0.95);
  }

  @Test
  void nodesWithoutTextDoNotLookAlike() {
    int blank = 80;
    Corpus texts = Planted.pick(Planted.texts(NODES, 0.8, 2), NODES, u -> u < blank ? -1 : u);
    Table all = fit(Planted.links(NODES, 0.95), texts).vectors();
    Table vectors = Table.of(blank, all.columns(), all::get);
    assertThat(Planted.recovered(vectors, vectors)).isGreaterThan(0.95);

    Table unlinked = fit(Networks.graph(NODES, false, (_, _) -> 0), texts).vectors();
    assertThat(Dense.dot(Dense.of(unlinked)[0], Dense.of(unlinked)[1])).isZero();
  }

  @Test
  void tunesAsWellOnASample() {
    Network whole = Networks.of(Planted.links(1600, 0.95), Planted.texts(1600, 0, 2));
    Network sample = Sample.atMost(whole, 800, Integer.MAX_VALUE, Seed.of(1));
    Tuner.Result tuned = Tuner.choose(sample, 16, cpu.job(1));
    assertThat(tuned.choice().linkShare()).isGreaterThan(0.3);
    assertThat(tuned.auc()).isGreaterThan(0.6);
  }

  private Embedding fit(Graph graph, Corpus corpus) {
    return new Weave(16).fit(Networks.of(graph, corpus), cpu.job(1));
  }
}
