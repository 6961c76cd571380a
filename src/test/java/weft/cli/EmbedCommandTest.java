package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.api.Model;
import weft.core.Table;
import weft.io.ModelFolder;
import weft.io.SavedModel;
import weft.method.Embedding;
import weft.method.Method;
import weft.method.catalog.Methods;
import weft.testing.Ran;

class EmbedCommandTest {
  private final Shell shell;
  private final Path model;

  EmbedCommandTest(@TempDir Path folder) throws IOException {
    shell = Shell.in(folder);
    model = folder.resolve("model");
    save(model);
    save(folder.resolve("other"));
    Files.createSymbolicLink(folder.resolve("link"), model);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          with --features         | @model --docs @d --out @new
          with --docs             | @model --features @f --edges @e --out @new
          no such model folder    | @none --docs @d --out @new
          is not a Weft model     | @. --docs @d --out @new
          is the model or lies    | @model --docs @d --out @model
          is the model or lies    | @model --docs @d --out @model/new/deep
          is the model or lies    | @model --docs @d --out @link/new
          is the model or lies    | @link --docs @d --out @other/../model
          holds a trained model   | @model --docs @d --out @other
          Weft will not delete    | @model --docs @d --out @.
          is not a folder         | @model --docs @d --out @docs.tsv
          """)
  void refusesBeforeReadingAndWritesNothing(String message, String arguments) throws IOException {
    List<Path> before = shell.files();
    Ran ran = shell.run("embed " + arguments);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).singleElement().asString().contains(message);
    assertThat(shell.files()).isEqualTo(before);
  }

  @Test
  void refusesContentThatTheModelNeverSaw() {
    shell.succeed(Shell.TRAIN);
    Ran ran = shell.run("embed @model --docs @d --features @f --out @new");
    assertThat(ran.err()).singleElement().asString().contains("trained without --features");
  }

  @Test
  void aMethodThatCannotEmbedNamesThoseThatCan() {
    Method fixed =
        (network, _) -> new Embedding(Table.zeros(network.nodes(), 1), Map.of(), Map.of());
    assertThatThrownBy(() -> Methods.inductive("fixed", fixed))
        .hasMessageStartingWith("fixed cannot embed new nodes; these methods can: weave, ");
  }

  @Test
  void aSecondRunReplacesTheFirstAndLeavesTheModel() throws IOException {
    shell.succeed(Shell.TRAIN);
    String description = Files.readString(model.resolve("model.json"));
    for (String id : List.of("first", "second")) {
      Files.writeString(shell.folder().resolve("d"), id + "\tgraph kernels\n");
      Files.writeString(shell.folder().resolve("e"), "7\t" + id + "\n");
      Ran ran = shell.succeed("embed @model --docs @d --edges @e --out @new");
      assertThat(ran.out()).contains("nodes\t1", "links\t1");
      assertThat(shell.folder().resolve("new/ids.txt")).hasContent(id);
    }
    assertThat(ModelFolder.read(model).lists()).containsEntry("ids", Shell.IDS);
    assertThat(model.resolve("model.json")).hasContent(description);
  }

  @Test
  void readsBackWhatTrainingSaved() {
    Model trained = Model.open(model);
    assertThat(trained.seed()).isEqualTo(Long.MAX_VALUE);
    assertThat(trained.ids()).containsExactly("a");
    assertThat(trained.vector("a")).containsExactly(0, 1);
    assertThat(trained.facts()).isEqualTo(Map.of("steps", 3, "share", 0.1, "auc", Double.NaN));
  }

  @Test
  void refusesADamagedDescription() throws IOException {
    Path file = model.resolve("model.json");
    // Without its own checksum, as the earliest models are.
    String unsealed = Files.readString(file).replaceFirst(",\\s*\"crc32c\" : \"\\w+\"\n}", "}");
    Files.writeString(file, unsealed.replace("featureCount", "other"));
    assertThat(shell.run("embed @model --edges @edges.tsv --out @new").err().getLast())
        .endsWith("model.json is damaged at 'featureCount'");
  }

  /** Saves a model of text and features without training one. */
  private static void save(Path out) {
    Map<String, Object> input =
        Map.of(
            "directed",
            false,
            "weights",
            true,
            "language",
            "none",
            "featureCount",
            3,
            "sparseFeatures",
            false);
    Map<String, Object> description =
        Map.of(
            "method",
            "weave",
            "settings",
            Map.of(),
            "seed",
            Long.MAX_VALUE,
            "input",
            input,
            "sha256",
            Map.of("docs", "0", "features", "1"),
            "facts",
            Map.of("steps", 3, "share", 0.1, "auc", Double.NaN));
    try (ModelFolder folder = ModelFolder.claim(out)) {
      folder.commit(
          new SavedModel(
              description,
              Map.of("vectors", Table.of(1, 2, (_, column) -> column)),
              Map.of("ids", List.of("a"), "vocabulary", List.of("word"))));
    }
  }
}
