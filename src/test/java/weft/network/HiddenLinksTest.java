package weft.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.core.Csr;
import weft.core.Seed;
import weft.core.Workers;
import weft.io.NetworkFiles;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.testing.Networks;

class HiddenLinksTest {
  private static final String TRAIN = "a\tp\t1\nq\tb\t2\nr\tq\t4\ns\tp\t1\n";

  @TempDir Path folder;

  @Test
  void trainingIsTheSameWhateverTheTestEdgeWas() throws IOException {
    Network one = trainingWithout("s", "r", 1000);
    Network other = trainingWithout("r", "p", 0.5);
    assertThat(one.ids()).isEqualTo(other.ids()).containsExactly("b", "a", "p", "q", "r", "s");
    assertThat(one.corpus().tokens()).isEqualTo(other.corpus().tokens());
    assertThat(one.graph().edges().offsets()).isEqualTo(other.graph().edges().offsets());
    assertThat(one.graph().edges().indices()).isEqualTo(other.graph().edges().indices());
    assertThat(one.graph().edges().values())
        .usingComparatorWithPrecision(1e-6f)
        .containsExactly(other.graph().edges().values());
  }

  @Test
  void testPairsKeepTheirMeaning() {
    Graph graph = Networks.random(40, true, 0.2, new Random(1));
    Network whole =
        new Network(
            Networks.of(graph, Corpus.withoutText(40)).ids().reversed(),
            graph,
            Corpus.withoutText(40));
    HiddenLinks hidden = HiddenLinks.of(whole, 0.6, Seed.of(1));
    LinkPairs test = hidden.test();
    Csr all = graph.neighbours();
    Csr train = hidden.train().graph().neighbours();
    assertThat(train.entries() / 2 + test.links()).isEqualTo(all.entries() / 2);
    for (int pair = 0; pair < test.count(); pair++) {
      int left = whole.ids().indexOf(hidden.train().ids().get(test.left()[pair]));
      int right = whole.ids().indexOf(hidden.train().ids().get(test.right()[pair]));
      assertThat(hidden.numbers()[left]).isEqualTo(test.left()[pair]).isNotEqualTo(left);
      assertThat(all.find(left, right) >= 0).isEqualTo(pair < test.links());
      assertThat(train.find(test.left()[pair], test.right()[pair])).isNegative();
    }
  }

  @Test
  void refusesWhatCannotBeTested() {
    assertThatThrownBy(() -> HiddenLinks.check(Networks.graph(5, true, (u, v) -> u - v), 0.5))
        .hasMessageContaining("no unlinked pairs");
    assertThatThrownBy(() -> HiddenLinks.check(Networks.graph(5, false, (_, _) -> 0), 0.5))
        .hasMessageContaining("no edges");
    assertThatThrownBy(() -> HiddenLinks.check(Networks.graph(5, false, (u, _) -> 1 - u), 0.1))
        .hasMessageContaining("raise --train-share");
  }

  /** The test edge is the file's first, so it numbers its ends. */
  private Network trainingWithout(String u, String v, double weight) throws IOException {
    Path edges =
        Files.writeString(folder.resolve("e"), u + "\t" + v + "\t" + weight + "\n" + TRAIN);
    Path docs = Files.writeString(folder.resolve("d"), "b\tgraph kernel\na\tgraph vector\n");
    try (Workers workers = new Workers(1)) {
      Network whole =
          NetworkReader.read(NetworkFiles.of(edges, docs), TextRules.defaults(), workers).network();
      int left = whole.ids().indexOf(u);
      int right = whole.ids().indexOf(v);
      Csr all = whole.graph().edges();
      Csr rest = all.filter((_, at) -> at != all.find(left, right) && at != all.find(right, left));
      LinkPairs test = new LinkPairs(new int[] {left}, new int[] {right}, 1);
      return HiddenLinks.of(whole, new LinkSplit(new Graph(rest, false), test)).train();
    }
  }
}
