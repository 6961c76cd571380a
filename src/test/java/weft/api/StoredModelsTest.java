package weft.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import weft.cli.Shell;
import weft.io.ModelFolder;

/**
 * Models of format 1 still give the answers that they gave when they were written. Each folder of
 * the archive has a model, and beside it what {@code embed}, {@code score} and {@code explain}
 * said.
 */
class StoredModelsTest {
  @TempDir static Path stored;

  @BeforeAll
  static void unpack() throws IOException {
    try (FileSystem zip = FileSystems.newFileSystem(Path.of("src/test/resources/format-1.zip"))) {
      PathUtils.copyDirectory(zip.getPath("/"), stored);
    }
  }

  static List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(stored)) {
      return files
          .filter(Files::isDirectory)
          .map(path -> path.getFileName() + "")
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("names")
  void opensWholeAndAnswersAsBefore(String name) throws IOException {
    Path folder = stored.resolve(name);
    Model model = Model.open(folder.resolve("model"));
    assertThat(model.ids()).isEqualTo(Files.readAllLines(folder.resolve("model/ids.txt")));
    model.save(folder.resolve("copy"));
    assertThat(folder.resolve("copy").toFile().list())
        .containsExactlyInAnyOrder(folder.resolve("model").toFile().list());
    assertThat(ModelFolder.describe(folder.resolve("copy")))
        .isEqualTo(ModelFolder.describe(folder.resolve("model")));

    Shell shell = new Shell(stored);
    String at = " @" + name + "/model --device cpu ";
    assertThat(scores(shell.succeed("score" + at + "--pairs @pairs.tsv --format tsv").out()))
        .containsExactly(scores(Files.readAllLines(folder.resolve("scores.tsv"))), within(1e-3f));
    if (Files.exists(folder.resolve("embedded"))) {
      String input =
          model.sha256().containsKey("features") ? "--features @new.svm" : "--docs @new.tsv";
      shell.succeed("embed" + at + input + " --edges @new-edges.tsv --out @" + name + "/again");
      assertThat(Vectors.read(folder.resolve("again")).table().toArray())
          .containsExactly(
              Vectors.read(folder.resolve("embedded")).table().toArray(), within(1e-3f));
    }
    if (Files.exists(folder.resolve("explained.txt"))) {
      assertThat(words(shell.succeed("explain" + at + "doc1 doc2 --words 2").out()))
          .isEqualTo(words(Files.readAllLines(folder.resolve("explained.txt"))));
    }
  }

  private static float[] scores(List<String> table) {
    float[] scores = new float[table.size() - 1];
    for (int row = 0; row < scores.length; row++) {
      scores[row] = Float.parseFloat(table.get(row + 1).split("\t", -1)[2]);
    }
    return scores;
  }

  /** The last digits of the weights depend on the processor. */
  private static String words(List<String> lines) {
    return String.join(" ", lines).replaceAll("[^A-Za-z]+", " ");
  }
}
