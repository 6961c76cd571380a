package weft.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.method.AmongWords;
import weft.method.Embedding;
import weft.method.Job;
import weft.method.Method;
import weft.method.PairWords;
import weft.method.catalog.Methods;
import weft.network.Corpus;
import weft.network.Network;
import weft.network.Newcomers;
import weft.query.Explanation.Context;
import weft.query.Explanation.Keyword;
import weft.query.Explanation.Tie;
import weft.query.Explanation.Topic;
import weft.testing.Cpu;
import weft.testing.Dense;
import weft.testing.Networks;
import weft.testing.Planted;

/** Word w and node w belong to community w % 4. Node 0 has the text of node 1, and node 4 none. */
class QuestionTest {
  private static final int NODES = 200;
  private static final Corpus CORPUS =
      Planted.pick(
          Planted.texts(NODES, 0.9, 2), NODES, node -> node == 0 ? 1 : node == 4 ? -1 : node);
  private static final Network NETWORK = Networks.of(Planted.links(NODES, 0.95), CORPUS);

  @AutoClose private final Cpu cpu = new Cpu(1);

  @ParameterizedTest
  @ValueSource(strings = {"weave", "rle", "gvnr-t"})
  void contentKeywordsFollowTheTextAndNetworkKeywordsTheLinks(String method) {
    Subject subject = train(method);
    Explanation.Keywords astray = (Explanation.Keywords) ask(subject, 5, 0, "node0");
    assertThat(communities(astray.content().stream().map(Keyword::word))).containsExactly(1);
    assertThat(astray.network()).hasSize(5).allMatch(keyword -> number(keyword.word()) % 4 == 0);
    List<Integer> own = Arrays.stream(CORPUS.select(0).tokens()).boxed().toList();
    assertThat(astray.content())
        .allMatch(keyword -> keyword.inText() == own.contains(number(keyword.word())));

    Explanation.Keywords mute = (Explanation.Keywords) ask(subject, 5, 0, "node4");
    assertThat(mute.content()).isEmpty();
    assertThat(mute.network()).hasSize(5).allMatch(keyword -> number(keyword.word()) % 4 == 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"weave", "rle", "geld", "gvnr-t", "idne", "lsa"})
  void eachTopicHasTheWordsOfOneCommunityAndTheSharesAddUp(String method) {
    Subject subject = train(method);
    List<Topic> topics = ((Explanation.TopicList) ask(subject, 2, 12)).topics();
    double[] shares = new double[Planted.COMMUNITIES];
    for (Topic topic : topics) {
      shares[number(topic.words().getFirst().word()) % 4] += topic.share();
    }
    assertThat(topics).hasSizeLessThanOrEqualTo(12);
    assertThat(shares).containsOnly(new double[] {0.25}, within(0.04));
    assertThat(Arrays.stream(shares).sum()).isCloseTo(1, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"rle", "gvnr-t", "idne", "lsa"})
  void aPairsWordsAddUpToTheCosineOfTheEmbeddedTexts(String method) {
    Subject subject = train(method);
    Csr noLinks = NETWORK.graph().edges().filter((_, _) -> false);
    Newcomers texts = new Newcomers(NETWORK.ids(), NETWORK.content(), noLinks);
    double[][] x =
        Dense.of(((Method.Inductive) subject.method()).embed(subject.model(), texts, cpu.job(1)));
    WordQuery query = new WordQuery(subject, (AmongWords) subject.method(), cpu.job(1));
    for (int other = 2; other < 12; other++) {
      float[] parts = query.contributions(6, other).weights();
      assertThat(IntStream.range(0, parts.length).mapToDouble(at -> parts[at]).sum())
          .isCloseTo(Dense.dot(x[6], x[other]), within(1e-4));
    }
  }

  @Test
  void aMethodMaySupplyAPairsWords() {
    class Attentive implements Method, PairWords {
      @Override
      public Embedding fit(Network network, Job job) {
        return Methods.named("lsa").method(Map.of("dim", "2")).fit(network, job);
      }

      @Override
      public Weighted wordsFacing(Embedding model, int node, int other, Job job) {
        return new Weighted(new int[] {9, node, 9, 8}, new float[] {0.25f, 0.375f, 0.25f, 0.125f});
      }
    }
    Method method = new Attentive();
    Subject subject =
        new Subject(
            "model", method, method.fit(NETWORK, cpu.job(1)), NETWORK.ids(), CORPUS.words());
    Explanation.Pair pair = (Explanation.Pair) ask(subject, 2, 0, "node2", "node3");
    assertThat(pair.documents().getLast().words())
        .containsExactly(new Tie("word9", 0.5f, true), new Tie("word3", 0.375f, false));
  }

  @Test
  void contextsStartWithTheMostImportantNeighboursAtFallingWeights() {
    Explanation.Node node = (Explanation.Node) ask(train("cahne"), 1, 0, "node7");
    Csr edges = NETWORK.graph().edges();
    List<Context> contexts = Objects.requireNonNull(node.contexts());
    assertThat(contexts.subList(0, edges.length(7)))
        .allMatch(
            context -> edges.find(7, number(context.id())) >= 0 && context.attention() == null)
        .isSortedAccordingTo((a, b) -> Float.compare(b.importance(), a.importance()));
    for (int t = 0; t < contexts.size(); t++) {
      assertThat((double) contexts.get(t).weight()).isCloseTo(0.2 * Math.pow(0.8, t), within(1e-6));
    }
  }

  private Subject train(String name) {
    Method method = Methods.named(name).method(Map.of("dim", "16"));
    Embedding fit = method.fit(NETWORK, cpu.job(1));
    Map<String, int[]> indices = new HashMap<>(fit.indices());
    indices.putAll(Bags.of(CORPUS, cpu.workers));
    Embedding model = new Embedding(fit.vectors(), fit.parts(), fit.facts(), Map.of(), indices);
    return new Subject("model", method, model, NETWORK.ids(), CORPUS.words());
  }

  private Explanation ask(Subject subject, int words, int topics, String... ids) {
    return new Question(List.of(ids), words, topics).answer(subject, cpu.job(1));
  }

  private static List<Integer> communities(Stream<String> words) {
    return words.map(word -> number(word) % 4).distinct().toList();
  }

  private static int number(String name) {
    return Integer.parseInt(name.replaceAll("[a-z]", ""));
  }
}
