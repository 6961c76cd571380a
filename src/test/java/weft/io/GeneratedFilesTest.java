package weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import weft.core.Workers;
import weft.network.Generator;
import weft.network.Network;

class GeneratedFilesTest {
  private static final Generator.Settings SETTINGS =
      new Generator.Settings(3000, 9000, 120, 5000, 20, 7);

  @TempDir Path folder;

  @Test
  void theFilesHoldTheNetworkThatIsMadeInMemory() throws IOException {
    Path out = folder.resolve("network");
    try (Workers one = new Workers(1);
        Workers three = new Workers(3)) {
      GeneratedFiles.write(SETTINGS, out, one);
      GeneratedFiles.write(SETTINGS, folder.resolve("again"), three);
      NetworkFiles files = NetworkFiles.of(out.resolve("edges.tsv"), out.resolve("docs.tsv"));
      Network read = NetworkReader.read(files, TextRules.defaults(), three).network();
      Network made = NetworkReader.read(new Generator(SETTINGS), TextRules.defaults(), one);
      assertThat(Inputs.edgesOf(read)).isEqualTo(Inputs.edgesOf(made));
      assertThat(Inputs.textsOf(read)).isEqualTo(Inputs.textsOf(made));
    }
    assertThat(Files.readAllLines(out.resolve("edges.tsv"))).hasSize(9000);
    assertThat(Files.readAllLines(out.resolve("labels.tsv")))
        .hasSize(3000)
        .anyMatch(row -> row.endsWith("\tastronomy"));
    for (String name : List.of("edges.tsv", "docs.tsv", "labels.tsv")) {
      assertThat(Files.mismatch(out.resolve(name), folder.resolve("again").resolve(name)))
          .isEqualTo(-1);
    }
  }

  @Test
  void neverOverwrites() throws IOException {
    Path mine = Files.writeString(folder.resolve("edges.tsv"), "mine");
    try (Workers workers = new Workers(1)) {
      assertThatThrownBy(() -> GeneratedFiles.write(SETTINGS, folder, workers))
          .hasMessageContaining("holds 'edges.tsv'");
    }
    assertThat(mine).hasContent("mine");
  }
}
