package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.io.ModelFolder;
import weft.io.SavedModel;
import weft.testing.Dense;
import weft.testing.Ran;

class CommandsTest {
  private static final String TRAIN = Shell.TRAIN + " --device cpu";

  @TempDir private Path folder;
  private Shell shell;

  @BeforeEach
  void writeNetwork() throws IOException {
    shell = Shell.in(folder);
  }

  @Test
  void trainWritesAModelWithResultsOnStdoutAndProgressOnStderr() {
    Ran ran = shell.succeed(TRAIN + " --seed 5");
    assertThat(ran.out())
        .contains("model\t" + folder.resolve("model"), "nodes\t6", "edges\t4", "text steps\t3")
        .allMatch(line -> line.matches("[^\t]+\t[^\t]+"));
    assertThat(ran.err().getFirst()).startsWith("device: cpu");
    assertThat(ran.err()).anyMatch(line -> line.matches(".*step 3/3, .* edges/s, loss .* left"));
    SavedModel model = ModelFolder.read(folder.resolve("model"));
    assertThat(model.description())
        .containsEntry("method", "cahne-a")
        .containsEntry("seed", 5)
        .containsKeys("weft", "settings", "device", "sha256");
    assertThat(model.lists().get("ids")).containsExactlyInAnyOrderElementsOf(Shell.IDS);
    assertThat(model.tables().get("words").rows())
        .isEqualTo(model.lists().get("vocabulary").size());
    double[][] vectors = Dense.of(model.tables().get("vectors"));
    assertThat(vectors).hasDimensions(6, 8);
    // Rows follow ids.txt: only the node without an edge lacks a structure half.
    for (int row = 0; row < vectors.length; row++) {
      assertThat(vectors[row][0] == 0).isEqualTo(model.lists().get("ids").get(row).equals("alone"));
    }
  }

  @Test
  void gzipAndThreadsChangeNothingAndASecondRunReplacesTheModel() throws IOException {
    for (String name : List.of("edges.tsv", "docs.tsv")) {
      try (OutputStream packed =
          new GZIPOutputStream(Files.newOutputStream(folder.resolve(name + ".gz")))) {
        Files.copy(folder.resolve(name), packed);
      }
    }
    byte[] plain = vectorsOf(TRAIN + " --threads 1");
    assertThat(vectorsOf(TRAIN + " --seed 2")).isNotEqualTo(plain);
    assertThat(vectorsOf(TRAIN.replace(".tsv", ".tsv.gz") + " --threads 3")).isEqualTo(plain);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "--directed",
        "--start random",
        "--learning-rate 0.1",
        "--negatives 1",
        "--window 1",
        "--hops 1",
        "--contexts 1",
        "--decay 0.1"
      })
  void anOptionReachesTheMethod(String option) throws IOException {
    assertThat(vectorsOf(TRAIN + " " + option)).isNotEqualTo(vectorsOf(TRAIN));
  }

  @Test
  void aGeneratedNetworkIsEvaluatedOnEachSeed() {
    assertThat(
            shell
                .succeed(
                    "generate --out @made --nodes 200 --edges 1000 --words 20 --vocabulary 100 --communities 4")
                .out())
        .contains("nodes\t200", "edges\t1000");
    List<String> table =
        shell
            .succeed(
                "evaluate links --edges @made/edges.tsv --docs @made/docs.tsv --method cahne --dim 16 --train-share 0.75 --repeats 2 --seed 3 --device cpu --format tsv")
            .out();
    assertThat(table).startsWith("measure\tvalue\tdeviation").contains("test edges\t250\t0");
    String[] auc = table.get(1).split("\t", -1);
    assertThat(auc[0]).isEqualTo("AUC");
    assertThat(Double.parseDouble(auc[1])).isGreaterThan(70);
    assertThat(Double.parseDouble(auc[2])).isBetween(0.01, 10.0);
  }

  @Test
  void devicesListsTheCpuAndSaysHowCudaStands() {
    assertThat(shell.succeed("devices").out())
        .anyMatch(line -> line.matches("cpu \\(\\d+-bit vectors\\): \\d+ threads"))
        .anyMatch(line -> line.startsWith("cuda:"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "train", "evaluate links", "generate", "demo", "devices", "bench kernels"})
  void everyVerbHasHelp(String verb) {
    assertThat(shell.succeed(verb + " --help").out().getFirst()).startsWith("Usage: weft " + verb);
  }

  /** {@code FIT} stands for a valid start of a {@code train} line that needs only its edges. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      2 | subcommand            | evaluate
      2 | frobnicate            | frobnicate
      2 | --edges               | FIT
      1 | --dim must            | FIT --edges @edges.tsv --dim many
      1 | --dim must            | FIT --edges @edges.tsv --dim 0
      1 | --dim must            | FIT --edges @edges.tsv --dim 1025
      1 | --steps must          | FIT --edges @edges.tsv --steps -1
      1 | --threads must        | FIT --edges @edges.tsv --threads 0
      1 | --hops must           | FIT --edges @edges.tsv --hops 9
      1 | no setting --decay    | FIT --edges @edges.tsv --decay 0.5
      1 | --learning-rate must  | FIT --edges @edges.tsv --learning-rate NaN
      1 | --device must         | FIT --edges @edges.tsv --device tpu
      1 | missing.tsv           | FIT --edges @missing.tsv
      1 | negative.tsv:2        | FIT --edges @negative.tsv
      1 | edge                  | FIT --edges @loops.tsv
      1 | no method             | train --method magic --edges @edges.tsv --out @new/model
      1 | needs --docs          | train --method cahne --edges @edges.tsv --out @new/model
      1 | --train-share must    | LINKS --edges @edges.tsv --train-share 1
      1 | no edge is left       | LINKS --edges @edges.tsv --train-share 0.1
      1 | --repeats must        | LINKS --edges @edges.tsv --repeats 0
      1 | no unlinked pairs     | LINKS --edges @complete.tsv
      1 | --edges must          | generate --out @new --nodes 20 --edges 191
      1 | --rows must           | bench kernels --rows 1
      1 | --dim must            | bench kernels --dim 1025
      1 | --device must         | devices --device cuda:x
      """)
  void badInputGetsOneLineAndLeavesNothing(int status, String cause, String line)
      throws IOException {
    Files.writeString(folder.resolve("negative.tsv"), "a\tb\t1\nb\tc\t-1\n");
    Files.writeString(folder.resolve("loops.tsv"), "a\ta\nb\tb\n");
    Files.writeString(folder.resolve("complete.tsv"), "a\tb\nb\tc\nc\ta\n");
    List<Path> before = shell.files();
    Ran ran =
        shell.run(
            line.replace("FIT", "train --method cahne-structure --out @new/model")
                .replace("LINKS", "evaluate links --method cahne-structure"));
    assertThat(ran.status()).isEqualTo(status);
    assertThat(ran.out()).isEmpty();
    assertThat(ran.err().getLast()).startsWith("weft: ").contains(cause);
    assertThat(ran.err()).filteredOn(message -> message.startsWith("weft: ")).hasSize(1);
    assertThat(shell.files()).isEqualTo(before);
  }

  @ParameterizedTest
  @ValueSource(strings = {TRAIN, "generate --nodes 20 --out @model"})
  void aForeignFolderSurvives(String line) throws IOException {
    Path own =
        Files.writeString(
            Files.createDirectory(folder.resolve("model")).resolve("ids.txt"), "mine");
    List<Path> before = shell.files();
    Ran ran = shell.run(line);
    assertThat(ran.status()).isOne();
    assertThat(ran.err()).singleElement().asString().contains("--out");
    assertThat(shell.files()).isEqualTo(before);
    assertThat(own).hasContent("mine");
  }

  private byte[] vectorsOf(String line) throws IOException {
    shell.succeed(line);
    return Files.readAllBytes(folder.resolve("model/vectors.npy"));
  }
}
