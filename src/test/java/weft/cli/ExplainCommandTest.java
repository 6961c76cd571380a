package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.jr.ob.JSON;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.io.ModelFolder;
import weft.io.SavedModel;
import weft.testing.Ran;

class ExplainCommandTest {
  private static final String TRAIN = "train --edges @edges.tsv --dim 8 --out @model --method ";

  private final Shell shell;
  private final Path docs;

  ExplainCommandTest(@TempDir Path folder) throws IOException {
    shell = Shell.in(folder);
    docs = folder.resolve("docs.tsv");
    Files.writeString(docs, Files.readString(docs).replace("graph", "Studies studies study"));
  }

  @Test
  void showsSpelledWordsFromTheFolderAlone() throws IOException {
    shell.succeed(TRAIN + "gvnr-t --docs @docs.tsv");
    Files.delete(docs);
    Files.delete(shell.folder().resolve("edges.tsv"));
    List<String> keywords = shell.succeed("explain @model 007 --words 1").out();
    assertThat(keywords).hasSize(4).element(1).asString().matches(" +0\\.\\d{3} +studies");
    assertThat(shell.succeed("explain @model 007 7").out())
        .anyMatch(line -> line.endsWith("= studies"));
    assertThat(shell.succeed("explain @model --topics 2").out())
        .hasSize(3)
        .anyMatch(line -> line.contains("studies"));
  }

  @ParameterizedTest
  @CsvSource({
    "weave, 007, id content network",
    "idne, '', topics",
    "rle, 007 7, documents",
    "cahne-a, 7, id importance rank nodes contexts",
    "cahne-structure, 7, id importance rank nodes"
  })
  void printsOneObjectOfJson(String method, String ids, String fields) throws IOException {
    shell.succeed(TRAIN + method + " --docs @docs.tsv");
    List<String> out = shell.succeed("explain @model --json " + ids).out();
    assertThat(out).hasSize(1);
    assertThat(JSON.std.mapFrom(out.getFirst()).keySet()).containsExactly(fields.split(" ", -1));
  }

  @Test
  void saysWhichMethodsHaveNetworkKeywords() {
    shell.succeed(TRAIN + "idne --docs @docs.tsv");
    Ran ran = shell.succeed("explain @model 007");
    assertThat(ran.out()).noneMatch(line -> line.contains("Network"));
    assertThat(ran.err().getLast()).contains("no network keywords", "gvnr-t").doesNotContain("lsa");
  }

  @Test
  void wordsCannotSteerATerminal() throws IOException {
    String word = "a\u007f\u009b31m\u202e%s";
    Files.writeString(docs, Files.readString(docs).replace("kernel", word));
    shell.succeed(TRAIN + "lsa --docs @docs.tsv --language segmented");
    String escaped = "a\\u007f\\u009b31m\\u202e%s";
    assertThat(shell.succeed("explain @model 7").out()).anyMatch(line -> line.endsWith(escaped));
    String json = shell.succeed("explain @model 7 --json").out().getFirst();
    assertThat(json).contains(escaped);
    assertThat(JSON.std.mapFrom(json).toString()).contains(word);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          laplacian               | 7            | laplacian cannot explain a node; these methods can: weave, cahne-a
          cahne --docs @docs.tsv  | 7 007        | cahne cannot explain a pair; these methods can: weave, cane
          cahne --docs @docs.tsv  | --json       | cahne cannot explain topics
          weave                   | 7            | was trained without --docs
          weave --docs @docs.tsv  | 07           | has no node '07'
          weave --docs @docs.tsv  | 7 --topics 3 | give no id
          weave --docs @docs.tsv  | --words 0    | --words
          """)
  void refusesInOneLine(String method, String question, String message) {
    shell.succeed(TRAIN + method);
    Ran ran = shell.run("explain @model " + question);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err().getLast()).contains(message);
  }

  @ParameterizedTest
  @CsvSource({"weave, bag-offsets.npy", "cahne-a, context-offsets.npy"})
  void anEarlierModelStillEmbedsAndSaysWhatItLacks(String method, String file) {
    shell.succeed(TRAIN + method + " --docs @docs.tsv");
    SavedModel saved = ModelFolder.read(shell.folder().resolve("model"));
    saved.lists().remove("spellings");
    saved.tables().remove("context-weights");
    try (ModelFolder old = ModelFolder.claim(shell.folder().resolve("old"))) {
      old.commit(new SavedModel(saved.description(), saved.tables(), saved.lists(), Map.of()));
    }
    shell.succeed("embed @old --docs @docs.tsv --out @new");
    assertThat(shell.run("explain @old 7").err().getLast()).contains(file, "train it again");
  }
}
