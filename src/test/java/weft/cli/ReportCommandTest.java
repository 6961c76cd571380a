package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.testing.Ran;

class ReportCommandTest {
  private static final String FILES = " --edges @edges.tsv --docs @docs.tsv --device cpu";

  @TempDir Path folder;
  private Shell shell;

  @BeforeEach
  void writeFiles() throws IOException {
    shell = Shell.in(folder);
  }

  @Test
  void trainsAndWritesTheSamePageAtAnyThreadCount() throws IOException {
    shell.succeed("report --threads 1 --out @a.html --map @a.svg" + FILES);
    String page = Files.readString(folder.resolve("a.html"));
    assertThat(page).contains("论文", "graph graph", "Content-Security-Policy");
    assertThat(folder.resolve("a.svg")).content().contains("6 nodes, by community");
    shell.succeed("report --threads 3 --out @a.html" + FILES);
    assertThat(folder.resolve("a.html")).hasContent(page);
  }

  @Test
  void neverScoresLinksThatReadyVectorsMayHaveSeen() {
    shell.succeed(Shell.TRAIN);
    assertThat(shell.succeed("report @model --out @a.html" + FILES).out())
        .contains("points\t6")
        .noneMatch(line -> line.startsWith("AUC"));
    assertThat(folder.resolve("a.html")).content().contains("may have seen every edge", "cahne-a");
    assertThat(shell.succeed("report @model --out @b.html").out()).contains("points\t6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\tgraph kernel\n", "a\tgraph kernel\nb\tgraph kernel\n"})
  void reportsOnOneOrTwoDocuments(String documents) throws IOException {
    Files.writeString(folder.resolve("few.tsv"), documents);
    assertThat(shell.succeed("report --docs @few.tsv --out @a.html --map @a.svg").out())
        .contains("points\t" + documents.lines().count());
    assertThat(folder.resolve("a.svg")).content().doesNotContain("NaN");
  }

  @ParameterizedTest
  @CsvSource({
    "--out @docs.tsv, is an input",
    "--out @mine.html, is not a report",
    "--out @a.html --map @a.jpg, .png or .svg",
    "--out @a.svg --map @a.svg, the same file"
  })
  void refusesAnOutputBeforeAnyWork(String outputs, String cause) throws IOException {
    Files.writeString(folder.resolve("mine.html"), "<p>mine");
    List<Path> before = shell.files();
    Ran ran = shell.run("report " + outputs + FILES);
    assertThat(ran.status()).isEqualTo(1);
    assertThat(ran.err()).singleElement().asString().contains(cause);
    assertThat(shell.files()).isEqualTo(before);
  }

  @Test
  void theDemoLearnsAndStepsAroundAFileThatIsNotItsOwn() throws IOException {
    Path mine = Files.writeString(folder.resolve("weft-demo.html"), "mine");
    List<String> out = shell.succeed("demo --device cpu --folder @.").out();
    assertThat(out.get(1)).matches("Link prediction: AUC 9\\d\\.\\d\\d");
    assertThat(out.getLast()).endsWith(folder.resolve("weft-demo-2.html").toString());
    assertThat(folder.resolve("weft-demo-2.html")).content().contains("telescope");
    assertThat(mine).hasContent("mine");
  }
}
