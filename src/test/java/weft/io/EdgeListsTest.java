package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.WeftException;
import weft.network.Network;

class EdgeListsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\tb\nb\tc\n",
        "a b\n  b   c \n",
        "a,b\nb,c\n",
        "a;b\nb;c\n",
        " a , b \nb,\tc\nb,c\n",
        "# an \"open quote, and\ttabs\n\na\tb\n% more\n   \nb\tc\n",
        "sep=;\na;b\nb;c\n",
        "\"a\",\"b\"\n\"b\", \"c\"\n",
        "\"a\"\t\"b\"\nb\t\"c\"\n",
        "\"from\" \"to\"\n\"a\"  \"b\"\n\"b\" \"c\"\n",
        "Source,Target\na,b\n,,\nb,c\n,\n",
        "src\tdst\na\tb\nsrc\tdst\nb\tc\n",
        ",source,target\n0,a,b\n1,b,c\n",
        "year,target_id,source_id,note\n1,b,a,\"two\nlines\"\n2,c,b,\n",
        "Citations of 2024\n\nfrom,to\na,b\nb,c\n",
        "Links from source to target\nsource,target\na,b\nb,c\n",
        "Citations, March 2024\nfrom,to\na,b\nb,c\n",
        "a,b,\nb,c,\n",
        "a\tb\tcites\nb\tc\t2024-01-01\n",
        "a b {}\nb c {}\n"
      })
  void everyFormGivesTheSameEdges(String content) throws IOException {
    Network network = read(content).network();
    assertThat(network.ids()).containsExactly("a", "b", "c");
    assertThat(Inputs.edgesOf(network)).containsExactly("a>b", "b>c");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\tb\t1\nb\tc\t3\n",
        "a b .5\nb c 1.5\n",
        "a,b,1e-3\nb,c,3E-3\n",
        "a;b;0,5\nb;c;1,5\n",
        "a\tb\t1e30\nb\tc\t3e30\n",
        "a\tb\t1e-30\nb\tc\t3e-30\n",
        "a b 1 1700000000\nb c 3 1700000001\n",
        "Weight,source,target\n1,a,b\n3,b,c\n",
        "a\tb\t1\nb\tc\t1\nb\tc\t2\n",
        "a b {}\nb c {'kind': 'x', 'weight': 3.0, 'year': 1}\n",
        "a b {'weight': 1, 'year': 1}\nb c {'weight': 3, 'year': 1}\n"
      })
  void everyFormGivesTheSameWeights(String content) throws IOException {
    LoadedNetwork loaded = read(content);
    assertThat(Inputs.edgesOf(loaded.network())).containsExactly("a>b*0.5", "b>c*1.5");
    assertThat(loaded.notes().getFirst()).contains("weights in");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "New York",
        "a,b",
        "a;b",
        "C#",
        "http://x/#y",
        "東京",
        "🙂",
        "NA",
        "null",
        "nan",
        "-1",
        "007",
        "7.0",
        "18446744073709551617",
        "5\" disk"
      })
  void idsAreOpaque(String id) throws IOException {
    assertThat(read(id + "\t7\n7\t8\n8\t9\n9\t" + id).network().ids())
        .containsExactly(id, "7", "8", "9");
    String quoted = '"' + id.replace("\"", "\"\"") + '"';
    assertThat(read(quoted + ",7\n8," + quoted).network().ids()).containsExactly(id, "7", "8");
  }

  static Stream<Arguments> badRows() {
    Stream<Arguments> weights =
        Stream.of("-1", "NaN", "Infinity", "1e999", "1f", "2d", "0x1p3", "1,5", "", "n/a")
            .map(
                weight -> arguments("a\tb\t1\nb\tc\t" + weight + "\n", 2, "the weight '" + weight));
    return Stream.concat(
        weights,
        Stream.of(
            arguments("a\tb\tNaN\n", 1, "the weight 'NaN'"),
            arguments("a;b;0,5\nb;c;1.234\n", 2, "decimal points and commas"),
            arguments("a\tb\n\tc\n", 2, "an id is empty in '\\tc'"),
            arguments("a,b\nb,\n", 2, "an id is empty"),
            arguments("a,b\n\"b,c\nc,d\n", 2, "a quote is left open"),
            arguments("a\tb\n\"b\tc\nc\td\n", 2, "a quote is left open"),
            arguments("a,b\n\"b\"x,c\n", 2, "followed by more text"),
            arguments("a,b\n\"b\nc\",d\n", 2, "a line break"),
            arguments("a,b\nb,\"c\td\"\nc,d\n", 2, "holds a tab"),
            arguments("a\tb\nb\t" + "c".repeat(10_001), 2, "longer than 10000"),
            arguments("Paris Rome\nNew York Rome\n", 2, "found 3 in 'New York Rome'"),
            arguments("New York Rome\nNew York Paris\n", 1, "the weight 'Rome'"),
            arguments("0\t11\t211\n1\t334\t390\t449\n", 2, "expected 3 fields but found 4"),
            arguments("0 1 2 3 4\n", 1, "--adjacency"),
            arguments("a\tb\nc\n", 2, "expected 2 fields but found 1"),
            arguments("here,there\n1,2\n2,3\n3,4\n", 1, "--edges-header"),
            arguments("go\tto\nfrom\tto\n", 2, "--edges-header"),
            arguments("cats\t#dogs\n#dogs\tmice\n", 2, "double quotes")));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("badRows")
  void stopsWithLineAndCause(String content, int line, String cause) {
    assertThatThrownBy(() -> read(content))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(folder.resolve("edges") + ":" + line + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  static Stream<Arguments> statedLayouts() {
    return Stream.of(
        arguments("left,right\n1,2\n", new Layout(null, Layout.Header.YES, List.of()), "1>2"),
        arguments("from,to\n", new Layout(null, Layout.Header.NO, List.of()), "from>to"),
        arguments("a,b c\n", new Layout(Separator.SPACE, Layout.Header.AUTO, List.of()), "a,b>c"),
        arguments("a\tis\tb\n", new Layout(null, Layout.Header.AUTO, List.of("3", "1")), "b>a"),
        arguments(
            "x,Y,z\na,b,c\n", new Layout(null, Layout.Header.AUTO, List.of("y", "z")), "b>c"));
  }

  @ParameterizedTest
  @MethodSource("statedLayouts")
  void optionsSettleAmbiguousFiles(String content, Layout layout, String edge) throws IOException {
    assertThat(Inputs.edgesOf(new Inputs(folder).edges(content, layout).network()))
        .containsExactly(edge);
  }

  @Test
  void refusesAColumnThatDoesNotExist() {
    Layout layout = new Layout(null, Layout.Header.AUTO, List.of("source", "sink"));
    assertThatThrownBy(() -> new Inputs(folder).edges("source,target\na,b\n", layout))
        .hasMessageContaining("'sink'");
  }

  @Test
  void weightsCanBeTurnedOff() throws IOException {
    Path file = new Inputs(folder).write("edges", "a b 0\nb c -2\n");
    var files =
        new NetworkFiles(file, null, null, true, false, UTF_8, Layout.DETECT, Layout.DETECT);
    assertThat(Inputs.edgesOf(Inputs.read(files).network())).containsExactly("a>b", "b>c");
  }

  @Test
  void notesWhatWasDroppedAndKeepsItsNodes() throws IOException {
    Path file = new Inputs(folder).write("edges", "a b 1\nc c 1\nd e 0\nb a 2\nc c 1\na b 3\n");
    LoadedNetwork loaded = Inputs.read(NetworkFiles.of(file, null));
    assertThat(loaded.network().ids()).containsExactly("a", "b", "c", "d", "e");
    assertThat(Inputs.edgesOf(loaded.network())).containsExactly("a>b", "b>a");
    assertThat(loaded.notes())
        .contains(
            file + ":2: dropped 2 self-loops, the first here",
            file + ":3: dropped 1 zero-weight edge",
            "nodes without an edge: 3 of 5")
        .anyMatch(note -> note.startsWith(file + ":4: merged 2 repeated or reversed edges"));
  }

  private LoadedNetwork read(String content) throws IOException {
    return new Inputs(folder).edges(content);
  }
}
