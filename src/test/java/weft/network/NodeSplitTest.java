package weft.network;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Seed;
import weft.core.Table;
import weft.core.Workers;
import weft.io.NetworkFiles;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

class NodeSplitTest {
  private static final int NODES = 60;
  private static final Generator TEXTS = Networks.planted(NODES, 600);

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 4})
  void trainsOnWhatFilesWithoutTheHeldOutNodesWouldGive(int minDocuments) throws IOException {
    Network whole = read(IntStream.range(0, NODES).toArray(), minDocuments);
    NodeSplit split = NodeSplit.of(whole, 0.7, Seed.of(1));
    Network alone = read(split.trainNodes(), minDocuments);

    assertThat(split.testNodes()).hasSize(18).doesNotContain(split.trainNodes()).isSorted();
    assertThat(split.train().ids()).isEqualTo(alone.ids());
    assertThat(split.train().corpus().words())
        .isEqualTo(alone.corpus().words())
        .hasSizeLessThan(whole.corpus().words().size());
    assertThat(split.train().corpus().tokens()).isEqualTo(alone.corpus().tokens());
    assertThat(split.train().corpus().offsets()).isEqualTo(alone.corpus().offsets());
    assertThat(split.test().links().entries()).isZero();
    for (int node = 0; node < split.testNodes().length; node++) {
      assertThat(words(split.test().content().corpus(), node))
          .isEqualTo(
              words(whole.corpus(), split.testNodes()[node]).stream()
                  .filter(alone.corpus().words()::contains)
                  .toList());
    }
  }

  @Test
  void weightsAndWordVectorsFollow() {
    Graph graph = Networks.random(NODES, true, 0.2, new Random(1));
    Corpus texts = Planted.texts(NODES, 0.5, 2);
    Table vectors = Table.of(texts.words().size(), 1, (word, _) -> word);
    Network whole =
        new Network(Networks.of(graph, texts).ids(), graph, new Content(texts, null, vectors));
    NodeSplit split = NodeSplit.of(whole, 0.5, Seed.of(1));

    int[] kept = split.trainNodes();
    double[][] edges = Dense.of(graph.edges());
    Graph expected = Networks.graph(kept.length, true, (u, v) -> edges[kept[u]][kept[v]]);
    assertThat(split.train().graph().edges().indices()).isEqualTo(expected.edges().indices());
    assertThat(split.train().graph().edges().values())
        .usingComparatorWithPrecision(1e-5f)
        .containsExactly(expected.edges().values());
    Table rows = requireNonNull(split.train().content().wordVectors());
    List<String> words = split.train().corpus().words();
    for (int word = 0; word < words.size(); word++) {
      assertThat(words.get(word)).isEqualTo("word" + (int) rows.get(word, 0));
    }
    assertThatThrownBy(() -> NodeSplit.of(whole, 0.001, Seed.of(1)))
        .hasMessageContaining("none to train on");
  }

  private Network read(int[] nodes, int minDocuments) throws IOException {
    Path docs =
        Files.write(
            folder.resolve("docs.tsv"),
            Arrays.stream(nodes).mapToObj(i -> TEXTS.id(i) + "\t" + TEXTS.text(i)).toList());
    TextRules rules = new TextRules(TextRules.Language.ENGLISH, minDocuments, 10_000);
    try (Workers workers = new Workers(1)) {
      return NetworkReader.read(NetworkFiles.of(null, docs), rules, workers).network();
    }
  }

  private static List<String> words(Corpus corpus, int node) {
    return Arrays.stream(corpus.select(node).tokens()).mapToObj(corpus.words()::get).toList();
  }
}
