package weft.network;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Csr;
import weft.core.WeftException;

class GeneratorTest {
  private static final Generator DEMO = new Generator(Generator.Settings.demo(1));

  @ParameterizedTest
  @CsvSource({
    "2, 1, 1",
    "2, 1, 2",
    "300, 44850, 7",
    "300, 44000, 1",
    "1000, 3, 1000",
    "5000, 33333, 13"
  })
  void makesExactlyTheEdgesAskedFor(int nodes, int edges, int communities) {
    Generator network =
        new Generator(new Generator.Settings(nodes, edges, 5, 2 * communities, communities, 1));
    assertThat(network.graph().edgeCount()).isEqualTo(edges);
    assertThat(IntStream.range(0, nodes)).allMatch(node -> words(network, node).size() == 5);
    assertThat(IntStream.range(0, nodes).map(network::community).distinct()).hasSize(communities);
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 5, 10, 1, nodes",
    "10, 46, 5, 10, 1, edges must be from 1 to 45",
    "10, 5, 0, 10, 1, --words",
    "10, 5, 5, 3, 2, vocabulary",
    "10, 5, 5, 100, 11, communities"
  })
  void refusesImpossibleSettings(
      int nodes, int edges, int words, int vocabulary, int communities, String cause) {
    assertThatThrownBy(
            () -> new Generator.Settings(nodes, edges, words, vocabulary, communities, 1))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theSeedDecidesEverything() {
    Generator same = new Generator(Generator.Settings.demo(1));
    Generator other = new Generator(Generator.Settings.demo(2));
    assertThat(DEMO.text(5)).isEqualTo(same.text(5)).isNotEqualTo(other.text(5));
    assertThat(DEMO.graph().edges().indices())
        .isEqualTo(same.graph().edges().indices())
        .isNotEqualTo(other.graph().edges().indices());
  }

  @Test
  void degreesAndWordsHaveHeavyTails() {
    Generator network = new Generator(new Generator.Settings(20_000, 100_000, 10, 5000, 4, 1));
    int[] degrees =
        IntStream.range(0, 20_000).map(network.graph().edges()::length).sorted().toArray();
    assertThat(degrees[degrees.length - 1]).isGreaterThan(30 * degrees[degrees.length / 2]);

    List<Long> counts =
        IntStream.range(0, 20_000)
            .boxed()
            .flatMap(node -> words(network, node).stream())
            .collect(Collectors.groupingBy(word -> word, Collectors.counting()))
            .values()
            .stream()
            .sorted()
            .toList()
            .reversed();
    assertThat((double) counts.get(200) / counts.get(2000)).isBetween(6.0, 15.0);
  }

  @Test
  void linksStayInCommunitiesAndJoinSimilarTextsWithinThem() {
    Csr edges = DEMO.graph().edges();
    int inside = 0;
    double sharedIfLinked = 0;
    double sharedInCommunity = 0;
    for (int node = 0; node < DEMO.nodes(); node++) {
      int neighbour = edges.length(node) == 0 ? node : edges.indices()[edges.start(node)];
      if (neighbour != node && DEMO.community(node) == DEMO.community(neighbour)) {
        inside++;
        sharedIfLinked += sharedTopicWords(node, neighbour);
        sharedInCommunity += sharedTopicWords(node, nextInCommunity(node));
      }
    }
    assertThat((double) inside / DEMO.nodes()).isBetween(0.85, 0.98);
    assertThat(sharedIfLinked).isGreaterThan(1.3 * sharedInCommunity);
  }

  @Test
  void theDemoSpeaksEnglishAboutItsTopics() {
    Set<String> english = new HashSet<>(EnglishWords.COMMON);
    for (int topic = 0; topic < EnglishWords.TOPICS.size(); topic++) {
      for (int rank = 0; rank < EnglishWords.WORDS_PER_TOPIC; rank++) {
        english.add(EnglishWords.topical(topic, rank));
      }
    }
    assertThat(IntStream.range(0, DEMO.nodes()))
        .allMatch(node -> english.containsAll(words(DEMO, node)));
    assertThat(
            IntStream.range(0, DEMO.nodes())
                .filter(node -> words(DEMO, node).containsAll(List.of("bread", "oven")))
                .mapToObj(node -> DEMO.communityName(DEMO.community(node))))
        .containsOnly("cooking");
  }

  @Test
  void everyWordOfALargeVocabularyDiffers() {
    Lexicon lexicon = new Lexicon(10_000, 20, 1000);
    Set<String> words = new HashSet<>();
    IntStream.range(0, 10_000).forEach(rank -> words.add(lexicon.common(rank)));
    IntStream.range(0, 20_000).forEach(i -> words.add(lexicon.topical(i % 20, i / 20)));
    assertThat(words).hasSize(30_000);
  }

  private static int nextInCommunity(int node) {
    int other = node;
    do {
      other = (other + 1) % DEMO.nodes();
    } while (DEMO.community(other) != DEMO.community(node));
    return other;
  }

  private static int sharedTopicWords(int node, int other) {
    Set<String> shared = new HashSet<>(words(DEMO, node));
    shared.retainAll(words(DEMO, other));
    shared.removeAll(EnglishWords.COMMON);
    return shared.size();
  }

  private static List<String> words(Generator network, int node) {
    return List.of(network.text(node).toLowerCase(Locale.ROOT).replace(".", "").split(" ", -1));
  }
}
