package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.testing.Ran;

/** Training from features, and without an edge list. */
class FeaturesOptionsTest {
  private static final String TRAIN = "train --method cahne-structure --dim 4 --steps 2 --out @m ";

  private final Shell shell;

  FeaturesOptionsTest(@TempDir Path folder) throws IOException {
    shell = Shell.in(folder);
    Files.writeString(folder.resolve("f"), "007 1 0.1\n7 1 0.2\nC# 0.1 1\nalone 0.2 1\n");
  }

  @Test
  void withoutEdgesTheContentGivesAGraph() {
    Ran ran = shell.succeed(TRAIN + "--features @f --neighbours 1");
    assertThat(ran.err()).anyMatch(line -> line.contains("linking each node to the 1 most like"));
    assertThat(ran.out()).contains("nodes\t4", "features\t2", "built edges\t2");
    assertThat(shell.folder().resolve("m/model.json"))
        .content()
        .contains("\"neighbours\" : 1", "\"featureCount\" : 2", "\"features\" : ");
  }

  @Test
  void givenEdgesAreLeftAlone() {
    assertThat(shell.succeed(TRAIN + "--features @f --edges @edges.tsv").out())
        .contains("edges\t4");
    assertThat(shell.folder().resolve("m/model.json")).content().contains("\"neighbours\" : 0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | there is no input              | --seed 1
          2 | --feature-ids needs --features | --edges @none --feature-ids @none
          1 | give only one of them          | --edges @none --neighbours 10
          1 | needs --edges, or --neighbours | --docs @none --neighbours 0
          1 | --neighbours must be from 0    | --docs @none --neighbours -1
          """)
  void refusesBeforeReading(int status, String message, String arguments) {
    Ran ran = shell.run(TRAIN + arguments);
    assertThat(ran.status()).isEqualTo(status);
    assertThat(ran.err()).singleElement().asString().contains(message);
  }

  @Test
  void newRowsMustNameTheirColumnsAsTrainingDid() throws IOException {
    Files.writeString(shell.folder().resolve("f"), "id,x,y\na,1,2\nb,3,1\nc,0,1\n");
    shell.succeed("train --method lsa --dim 2 --features @f --out @m");
    Files.writeString(shell.folder().resolve("f"), "id,y,x\nd,2,1\n");
    String embed = "embed @m --features @f --out @new";
    assertThat(shell.run(embed).err().getLast()).contains("names or their order differ");
    assertThat(shell.succeed(embed + " --features-columns id,x,y").out()).contains("nodes\t1");
  }

  @Test
  void evaluationNeedsEdges() {
    assertThat(shell.run("evaluate links --features @f").err())
        .singleElement()
        .asString()
        .contains("evaluate links needs --edges");
  }
}
