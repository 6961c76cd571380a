package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.io.NodeLists.Pairs;
import weft.io.NodeLists.Unknown;

class NodeListsTest {
  private static final List<String> IDS = List.of("7", "007", "#x", "New York");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "New York\n007\n#x\n007",
        "\uFEFFid\r\n\"New York\"\r\n\r\n 007 \r\n# a\n#x\n007\n"
      })
  void idsKeepTheirOrderAndRepeats(String content) throws IOException {
    assertThat(NodeLists.nodes(write(content), UTF_8, IDS)).containsExactly(3, 1, 2, 1);
  }

  @Test
  void aHeaderNeverBecomesAPair() throws IOException {
    assertThat(NodeLists.pairs(write("user,item\n7,8\n"), UTF_8, IDS, Unknown.ADD).sources())
        .hasSize(1);
    assertThatThrownBy(
            () -> NodeLists.pairs(write("p,q\n7,8\n7,9\n9,7\n"), UTF_8, IDS, Unknown.ADD))
        .hasMessageContaining("may be a header")
        .hasMessageNotContaining("--");
  }

  @Test
  void anUnknownIdIsNamed() {
    assertThatThrownBy(() -> NodeLists.nodes(write("7\n07\n"), UTF_8, IDS))
        .hasMessageContaining("list:2: no node has the id '07'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "7\tNew York\t1\n#x\t007\t0\n7\tNew York\t1\n",
        "# pairs\n7 \"New York\" 1\n#x 007 0\n7 \"New York\" 1",
        ",label,target,source\n0,True,New York,7\n1,False,007,#x\n2,1.0,New York,7\n"
      })
  void pairsKeepTheirOrderAndAnswers(String content) throws IOException {
    Pairs pairs = NodeLists.pairs(write(content), UTF_8, IDS, Unknown.STOP);
    assertThat(pairs.sources()).containsExactly(0, 2, 0);
    assertThat(pairs.targets()).containsExactly(3, 1, 3);
    assertThat(pairs.linked()).containsExactly(true, false, true);
  }

  @Test
  void pairsWithUnknownIdsMayBeCounted() throws IOException {
    Pairs pairs = NodeLists.pairs(write("7 8\n7 7\n9 7\n"), UTF_8, IDS, Unknown.ADD);
    assertThat(pairs.sources()).containsExactly(0, 0, 5);
    assertThat(pairs.linked()).isNull();
    assertThat(pairs.added()).isEqualTo(2);
    assertThat(pairs.notes().getLast()).contains("list:1: found no node for 2 ids");
  }

  @ParameterizedTest
  @CsvSource({
    "7 007|7 8, 2: no node has the id '8'",
    "7 007 0.5, 1: expected 1 or 0",
    "7 007 1|7 007, 2: expected 3 fields",
    "7 007|7 007 1, 2: expected 2 fields",
    "source target, 1: the file holds no pairs"
  })
  void badPairsStopTheRun(String content, String message) {
    assertThatThrownBy(
            () -> NodeLists.pairs(write(content.replace('|', '\n')), UTF_8, IDS, Unknown.STOP))
        .hasMessageContaining("list:" + message);
  }

  private Path write(String content) throws IOException {
    return Files.writeString(folder.resolve("list"), content);
  }
}
