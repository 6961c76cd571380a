package weft.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.api.Model;
import weft.core.Seed;
import weft.core.Workers;
import weft.io.Layout;
import weft.io.NetworkFiles;
import weft.io.NetworkReader;
import weft.io.TextRules;
import weft.network.Graph;
import weft.network.LinkSplit;
import weft.testing.Ran;

class SelfLoopsTest {
  private final Shell shell;
  private final Path edges;

  SelfLoopsTest(@TempDir Path folder) throws IOException {
    shell = new Shell(folder);
    edges =
        Files.writeString(
            folder.resolve("e"),
            "a\tb\t10\nb\tc\t30\nb\tb\t15\nc\td\t20\nb\tb\t25\nd\td\t0\nz\tz\t5\n");
  }

  @Test
  void keptLoopsAreOnTheEdgesScaleAndNeverTested() {
    var files =
        new NetworkFiles(
            edges,
            null,
            null,
            false,
            true,
            StandardCharsets.UTF_8,
            Layout.DETECT,
            Layout.DETECT,
            false,
            true);
    Graph graph;
    try (Workers workers = new Workers(1)) {
      graph = NetworkReader.read(files, TextRules.defaults(), workers).network().graph();
    }
    assertThat(graph.edgeCount()).isEqualTo(3);
    assertThat(graph.withLoops().edges().rowSums())
        .containsExactly(new double[] {0.5, 4, 2.5, 1, 0.25}, within(1e-6));
    assertThat(graph.among(4, 1).withLoops().edges().rowSums())
        .containsExactly(new double[] {0.25, 2}, within(1e-6));
    LinkSplit split = LinkSplit.of(graph, pairs -> pairs, Seed.of(1));
    assertThat(split.test().links()).isEqualTo(3);
    assertThat(split.train().withLoops().edges().indices()).containsExactly(1, 4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"deepwalk", "node2vec --p 4", "line", "gvnr", "grarep"})
  void theyShapeTheVectorsOnlyWhenAskedFor(String method) {
    String train = "train --edges @e --dim 8 --device cpu --threads 1 --method " + method;
    assertThat(shell.succeed(train + " --out @plain").err())
        .anyMatch(line -> line.contains("dropped 4 self-loops"));
    Ran kept = shell.succeed(train + " --self-loops --out @kept");
    assertThat(kept.err()).anyMatch(line -> line.contains("kept 3 self-loops"));
    assertThat(kept.out()).contains("nodes\t5", "edges\t3");
    assertThat(Model.open(edges.resolveSibling("kept")).vector("b"))
        .isNotEqualTo(Model.open(edges.resolveSibling("plain")).vector("b"));
  }

  @Test
  void otherMethodsRefuseTheOption() {
    assertThat(shell.run("train --edges @e --self-loops --out @m").err())
        .containsExactly(
            "weft: weave has no use for --self-loops; these methods have: grarep, deepwalk, node2vec, line, gvnr");
  }
}
