package weft.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.method.Recipe;
import weft.method.catalog.Methods;

class UntrainedTest {
  @TempDir Path folder;

  static Stream<String> methods() {
    return Methods.ALL.stream()
        .filter(recipe -> recipe.needs() == Recipe.Needs.EDGES)
        .map(Recipe::name);
  }

  @ParameterizedTest
  @MethodSource("methods")
  void aMethodOfEdgesAloneMarksIsolatedNodes(String method) throws IOException {
    train(Training.of(method)).save(folder.resolve("model"));
    Model model = Model.open(folder.resolve("model"));
    assertThat(model.untrained()).containsExactly("first", "bare");
    assertThat(model.facts()).containsEntry("untrained nodes", 2);
    assertThat(model.vector("first")).containsOnly(0);
  }

  @ParameterizedTest
  @CsvSource({"weave, bare", "lsa, d bare"})
  void aTextCountsForMethodsThatReadIt(String method, String ids) throws IOException {
    assertThat(train(Training.of(method)).untrained()).containsExactly(ids.split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"cane", "matan"})
  void truncatedTextsAreCounted(String method) throws IOException {
    Training training = Training.of(method).with("steps", 1);
    assertThat(train(training.with("text-length", 2)).facts()).containsEntry("truncated texts", 1);
    assertThat(train(training).facts()).doesNotContainKey("truncated texts");
  }

  private Model train(Training training) throws IOException {
    String docs = "first\tred fox\na\tred jay fox\nb\tjay\nc\tfox\n";
    Input input =
        new Input()
            .docs(Files.writeString(folder.resolve("docs"), docs))
            .edges(Files.writeString(folder.resolve("edges"), "a b\nb c\nc d\nbare bare\n"));
    try (Weft weft = Weft.open("cpu", 1, Listener.SILENT)) {
      return weft.train(weft.load(input), training.with("dim", 4));
    }
  }
}
