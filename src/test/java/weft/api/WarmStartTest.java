package weft.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Table;
import weft.evaluate.LinkPrediction;
import weft.io.ModelFolder;
import weft.method.Recipe;
import weft.method.Rotation;
import weft.method.catalog.Methods;
import weft.method.search.Similarity;
import weft.network.Generator;
import weft.testing.Dense;
import weft.testing.Planted;

class WarmStartTest {
  private static final int NODES = 120;
  private static final int OLD = 108;
  private static final Generator NETWORK =
      new Generator(new Generator.Settings(NODES, 600, 16, 80, 3, 1));

  @TempDir Path folder;
  @AutoClose private final Weft weft = Weft.open("cpu", 1, Listener.SILENT);
  private Dataset yesterday;
  private Dataset today;

  static Stream<String> methods() {
    return Methods.ALL.stream().map(Recipe::name);
  }

  @BeforeEach
  void load() throws IOException {
    yesterday = load(IntStream.range(0, OLD).toArray(), "n");
    // In another order, so that only ids and spellings can match.
    today = load(IntStream.range(0, NODES).map(node -> NODES - 1 - node).toArray(), "n");
  }

  @ParameterizedTest
  @MethodSource("methods")
  void everyMethodEndsInTheOldSpace(String method) {
    Model old = weft.train(yesterday, training(method));
    Model warm = weft.train(today, training(method).withSeed(2).withWarmStart(old));
    assertThat(warm.facts().get("shared nodes").intValue()).isEqualTo(OLD);
    assertThat(cosine(warm, old))
        .isGreaterThan(0.6)
        .isCloseTo(warm.facts().get("cosine to the old vectors").doubleValue(), within(1e-6));
  }

  /** Another method's vectors give no values to start from, so the model is a cold one, turned. */
  @ParameterizedTest
  @MethodSource("methods")
  void aSavedModelAnswersAsTheColdOneDoes(String method) throws IOException {
    Model old = weft.train(yesterday, training(method.equals("lsa") ? "grarep" : "lsa"));
    Model cold = weft.train(today, training(method));
    weft.train(today, training(method).withWarmStart(old)).save(folder.resolve("model"));
    Model warm = Model.open(folder.resolve("model"));
    assertThat(cosine(warm, old)).isGreaterThan(cosine(cold, old));
    assertSameScores(warm.table(), warm, cold.table(), cold);
    List<String> left = today.ids().subList(0, 9);
    List<String> right = today.ids().subList(1, 10);
    assertThat(weft.search(warm, Similarity.DOT).score(left, right))
        .containsExactly(weft.search(cold, Similarity.DOT).score(left, right), within(1e-4f));
    // All that explains a model reads this.
    assertThat(warm.subject().model().vectors().toArray()).isEqualTo(cold.table().toArray());
    if (Methods.named(method).isInductive()) {
      Input fresh =
          new Input()
              .docs(Files.writeString(folder.resolve("new.tsv"), "new\t" + NETWORK.text(5) + "\n"))
              .edges(Files.writeString(folder.resolve("links.tsv"), "new\tn3\nnew\tn7\n"));
      assertSameScores(
          weft.embed(warm, fresh).table(), warm, weft.embed(cold, fresh).table(), cold);
      assertThat(scoresOfText(warm)).containsExactly(scoresOfText(cold), within(1e-4));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cahne-a", "cahne-structure", "deepwalk", "line", "gvnr", "rle"})
  void someMethodsStartFromTheOldValues(String method) {
    Model old = weft.train(yesterday, training(method));
    Training next = training(method).withSeed(2);
    Model warm = weft.train(today, next.withWarmStart(old));
    Model cold = weft.train(today, next);
    int[] partners = today.ids().stream().mapToInt(old::find).toArray();
    // Even before it is turned, it lies in the old space.
    assertThat(Rotation.meanCosine(warm.embedding().vectors(), old.table(), partners))
        .isGreaterThan(Math.max(0.7, cosine(cold, old)));
  }

  @Test
  void aChainInOneFolderNeitherDriftsNorGrows() {
    Path out = folder.resolve("model");
    Model first = weft.train(today, training("weave"));
    first.save(out);

    for (int day = 2; day <= 12; day++) {
      try (Destination to = Destination.forModel(out)) {
        Training training = Training.of("weave").withSeed(day).withWarmStart(Model.open(out));
        weft.train(today, training, to);
      }
      Training direct = training("weave").withSeed(day).withWarmStart(first);
      assertThat(cosine(Model.open(out), first))
          .isCloseTo(cosine(weft.train(today, direct), first), within(0.02));
      assertThat(ModelFolder.read(out).tables().get("anchors").toArray())
          .isEqualTo(first.table().toArray());
    }
  }

  @Test
  void refusesWhatCannotBeAligned() throws IOException {
    Model old = weft.train(yesterday, training("lsa"));
    Training warm = Training.of("lsa").withWarmStart(old);
    assertThatThrownBy(() -> weft.train(today, warm.with("dim", 9)))
        .hasMessageContaining("its vectors have 8 values, but --dim asks for 9");
    Dataset strangers = load(IntStream.range(0, OLD).toArray(), "other");
    assertThatThrownBy(() -> weft.train(strangers, warm)).hasMessageContaining("shares no node");
    assertThatThrownBy(() -> weft.evaluate(warm, today, new LinkPrediction(0.9)))
        .hasMessageContaining("may have seen");
  }

  @Test
  void aWarmModelIsNotScoredOnGivenLinks() throws IOException {
    Model old = weft.train(yesterday, training("lsa"));
    weft.train(today, training("lsa").withWarmStart(old)).save(folder.resolve("model"));
    Model warm = Model.open(folder.resolve("model"));
    Path test = Files.writeString(folder.resolve("test.tsv"), "n1\tn2\t1\nn3\tn4\t0\n");
    assertThatThrownBy(() -> weft.linkTests().read(test, UTF_8, warm, today, Similarity.DOT))
        .hasMessageContaining("had a warm start");
  }

  @Test
  void nodesThatOnlyNowHaveEdgesAreNew() throws IOException {
    Input sparse =
        new Input()
            .docs(folder.resolve("docs.tsv"))
            .edges(Files.writeString(folder.resolve("few.tsv"), "n1\tn2\nn2\tn3\n"));
    Dataset before = weft.load(sparse);
    Training training = training("deepwalk");
    Model old = weft.train(before, training);
    assertThat(new Alignment(old, today).start(training, today).shorten(100)).isEqualTo(100);
    assertThat(new Alignment(old, before).start(training, before).shorten(100)).isEqualTo(25);
  }

  @Test
  void oneSharedNodeStillGivesARotation() throws IOException {
    Model old = weft.train(load(new int[] {0, OLD, OLD + 1, OLD + 2}, "n"), training("lsa"));
    Model cold = weft.train(yesterday, training("grarep"));
    Model warm = weft.train(yesterday, training("grarep").withWarmStart(old));
    assertSameScores(warm.table(), warm, cold.table(), cold);
  }

  private double[] scoresOfText(Model model) {
    List<Match> matches = new ArrayList<>();
    weft.search(model, Similarity.DOT).nearestToTexts(List.of(NETWORK.text(9)), 5, matches::add);
    return matches.stream().mapToDouble(Match::score).toArray();
  }

  private static void assertSameScores(Table rows, Model model, Table others, Model other) {
    assertThat(
            Dense.relativeError(
                Planted.scores(rows, model.table()), Planted.scores(others, other.table())))
        .isLessThan(1e-5);
  }

  private static double cosine(Model model, Model old) {
    return Rotation.meanCosine(
        model.table(), old.table(), model.ids().stream().mapToInt(old::find).toArray());
  }

  private static Training training(String method) {
    Training training = Training.of(method).with("dim", 8);
    return switch (method) {
      case "rle", "geld" -> training.with("passes", 5);
      case "line", "gvnr" -> training.with("samples", 400);
      case "tadw" -> training.with("content-rank", 16);
      default -> training;
    };
  }

  private Dataset load(int[] nodes, String prefix) throws IOException {
    List<String> docs = new ArrayList<>();
    List<String> edges = new ArrayList<>();
    for (int u : nodes) {
      docs.add(prefix + u + "\t" + NETWORK.text(u));
      var links = NETWORK.graph().edges();
      for (int at = links.start(u); at < links.end(u); at++) {
        int v = links.indices()[at];
        if (u < v && IntStream.of(nodes).anyMatch(node -> node == v)) {
          edges.add(prefix + u + "\t" + prefix + v);
        }
      }
    }
    Input input = new Input().docs(Files.write(folder.resolve("docs.tsv"), docs));
    return weft.load(
        edges.isEmpty() ? input : input.edges(Files.write(folder.resolve("edges.tsv"), edges)));
  }
}
