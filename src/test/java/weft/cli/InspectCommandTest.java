package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.testing.Ran;

class InspectCommandTest {
  @TempDir Path folder;

  @Test
  void showsWhatWasUnderstoodAndDropped() throws IOException {
    Shell shell = new Shell(folder);
    write("e", "a b|b a|b c|c c|x y");
    write("d", "a\tred fox|b\tred jay|c\tthe|d\tred fox");
    write("l", "a p|b p|c q|d q|x q|z q");
    assertThat(shell.succeed("inspect --edges @e --docs @d --labels @l --format tsv").out())
        .contains(
            "nodes\tcount\t6",
            "edges\tcount\t3",
            "edges\tcomponents\t3",
            "degrees\tmost\t2",
            "texts\twithout a known word\t1",
            "texts\tcommonest words\tred, fox",
            "text lengths\tmedian\t2",
            "largest classes\tq\t3",
            "ids\tin edges, not in docs\t2",
            "ids\tin docs, not in edges\t1",
            "ids\tin edges, not in labels\t1",
            "reading\tnote\t" + folder.resolve("e") + ":4: dropped 1 self-loop");
    assertThat(shell.succeed("inspect --docs @d --format json").out())
        .contains("{\"section\":\"nodes\",\"name\":\"first ids\",\"value\":[\"a\",\"b\",\"c\"]}");
  }

  @Test
  void describesAModelAndFindsDamage() throws IOException {
    Shell shell = Shell.in(folder);
    shell.succeed(Shell.TRAIN);
    assertThat(shell.succeed("inspect @model").out())
        .map(line -> line.replaceAll(" +", " "))
        .contains("model method cahne-a", "settings steps 3", "model checksums all match");
    assertThat(shell.run("inspect @model --edges @edges.tsv").status()).isEqualTo(2);
    assertThat(shell.run("inspect").status()).isEqualTo(2);
    write("model/vocabulary.txt", "other");
    Ran damaged = shell.run("inspect @model");
    assertThat(damaged.status()).isEqualTo(1);
    assertThat(damaged.err()).singleElement().asString().contains("vocabulary.txt: is damaged");
  }

  /** Small files in the layouts in which the papers' authors publish theirs. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '=',
      value = {
        "--docs=red fox|red jay|blue jay|blue fox|red owl=0\t1|1\t2|2\t2|3\t0=0|0|1|1| =5=3",
        "--docs=0\tred fox|1\tred jay|2\tjay|3\tfox=0\t1\t2|1\t0\t2\t3|2\t2|3\t0=0\t0|1\t0|2\t1|3\t1=4=5",
        "--features=31\t0\t1\t1\tAI|7\t1\t0\t1\tAI|x9\t1\t1\t0\tML|40\t0\t0\t1\tML=31\t7|x9\tghost==5=2"
      })
  void publishedLayoutsNeedNoOptions(
      String option, String content, String graph, @Nullable String labels, int nodes, int edges)
      throws IOException {
    write("content", content);
    write("graph", graph);
    write("labels", labels == null ? content : labels + "|");
    String files = " --edges @graph --labels @labels " + option + " @content";
    assertThat(new Shell(folder).succeed("train --dim 4 --out @model" + files).out())
        .contains("nodes\t" + nodes, "edges\t" + edges);
  }

  private void write(String name, String content) throws IOException {
    Files.writeString(folder.resolve(name), content.replace('|', '\n'));
  }
}
