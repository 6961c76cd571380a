package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.core.Table;
import weft.io.ModelFolder;
import weft.testing.Dense;
import weft.testing.Ran;

class WordVectorsOptionTest {
  private static final String INPUT = " --edges @edges.tsv --docs @docs.tsv --word-vectors ";

  private final Shell shell;
  private final Path folder;

  WordVectorsOptionTest(@TempDir Path folder) throws IOException {
    this.folder = folder;
    shell = Shell.in(folder);
    Files.writeString(folder.resolve("glove"), "graphs 1 0 2\nKernel 0 1 3\nvectors -1 4 0\n");
    Files.writeString(folder.resolve("wide"), "1 999999999\ngraph 1\n");
  }

  @ParameterizedTest
  @CsvSource({
    "rle, vectors, vectors words",
    "geld, variances vectors, lengths variances vectors words"
  })
  void aModelEmbedsWithoutTheFile(String method, String newTables, String modelTables)
      throws IOException {
    Ran ran = shell.succeed("train" + INPUT + "@glove --out @model --method " + method);
    assertThat(ran.err()).anyMatch(line -> line.endsWith("3 of 3 words and 100.0% of the text"));
    assertThat(folder.resolve("model/model.json"))
        .content()
        .containsPattern("\"wordVectors\" ?: \"[0-9a-f]{64}\"")
        .containsPattern("\"dim\" ?: 3\\b");
    Files.delete(folder.resolve("glove"));

    Files.writeString(folder.resolve("new.tsv"), "twin\tvector vectors zebra\n");
    shell.succeed("embed @model --docs @new.tsv --out @new");
    Files.move(folder.resolve("new/embed.json"), folder.resolve("new/model.json"));
    Map<String, Table> trained = ModelFolder.read(folder.resolve("model")).tables();
    Map<String, Table> placed = ModelFolder.read(folder.resolve("new")).tables();
    assertThat(trained).containsOnlyKeys(modelTables.split(" "));
    assertThat(placed).containsOnlyKeys(newTables.split(" "));
    placed.forEach(
        (name, table) ->
            assertThat(Dense.of(table)[0])
                .as("%s, beside those of the isolated node with this text", name)
                .containsExactly(
                    Dense.of(Objects.requireNonNull(trained.get(name)))[Shell.IDS.indexOf("alone")],
                    within(1e-6)));

    Files.writeString(folder.resolve("links.tsv"), "mute\t007\n");
    assertThat(shell.succeed("embed @model --edges @links.tsv --out @linked").out())
        .contains("nodes\t1");
  }

  @Test
  void linksAreEvaluatedWithTheFile() {
    Ran ran = shell.succeed("evaluate links" + INPUT + "@glove --method geld --dim 3");
    assertThat(ran.err()).anyMatch(line -> line.contains("GloVe text, 3 vectors of 3 values"));
    assertThat(ran.out().get(1)).startsWith("AUC");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          @glove --method lsa            | lsa has no use for --word-vectors; these methods have: matan, rle
          @glove --method rle --dim 8    | have 3 values, and so will the documents'; leave out --dim 8
          @glove --method rle --window 5 | --window is for training word vectors
          @wide --method rle             | Weft takes at most 1,024
          @none --method rle             | no such file
          @docs.tsv --method geld        | holds no word vectors
          """)
  void refusesAndWritesNothing(String arguments, String message) throws IOException {
    List<Path> before = shell.files();
    for (String verb : List.of("train --out @model", "evaluate links")) {
      Ran ran = shell.run(verb + INPUT + arguments);
      assertThat(ran.status()).isEqualTo(1);
      assertThat(ran.err().getLast()).contains(message);
    }
    assertThat(shell.files()).isEqualTo(before);
  }
}
