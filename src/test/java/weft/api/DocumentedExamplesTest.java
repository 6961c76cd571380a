package weft.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.cli.Shell;
import weft.testing.Ran;

class DocumentedExamplesTest {
  @Test
  void everyExampleCompilesAndRuns(@TempDir Path folder) throws IOException, InterruptedException {
    Shell.in(folder).succeed("generate --out @work --nodes 200 --words 20 --vocabulary 100");
    Path work = folder.resolve("work");
    List<String> examples =
        Pattern.compile("(?s)```java\n(.*?)```")
            .matcher(Files.readString(Path.of("docs/api.md")))
            .results()
            .map(block -> block.group(1))
            .toList();
    List<String> printed = new ArrayList<>();
    for (String example : examples) {
      Files.writeString(work.resolve("Example.java"), example);
      Ran ran = Ran.inChildJvm(work, "Example.java");
      assertThat(ran.status()).as("%s%s", example, ran).isZero();
      printed.addAll(ran.out());
    }
    assertThat(printed).hasSize(9).startsWith("64 values");
    assertThat(printed.get(1)).matches("Micro-F1 [01]\\.\\d+, AUC 0\\.\\d+");
    assertThat(printed.getLast()).startsWith("cancelled");
    assertThat(work.resolve("new-vectors/vectors.npy")).exists();
  }
}
