package weft.io;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.core.WeftException;

class LabelsTest {
  private static final List<String> IDS = List.of("a", "b", "c", "d", "e");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a\tRule Learning\nb\tTheory\nd\tRule Learning\ne\tTheory\n",
        "\uFEFFe\tTheory\r\nd\tRule Learning\r\n\r\nc\t\r\nb\tTheory\ra\tRule Learning",
        "# classes\na \"Rule Learning\"\nb  Theory\nc\nd \"Rule Learning\"\ne Theory\n",
        "Papers by area\nID,Label\na,Rule Learning\nb,Theory\n,\nd,Rule Learning\ne,Theory\n",
        "sep=;\nnode;area\na;Rule Learning\nb;Theory\nd;Rule Learning\ne;Theory\n",
        ",id,class\n0,a,Rule Learning\n1,b,Theory\n2,c,\n3,d,Rule Learning\n4,e,Theory\n",
        "id,category,text\na,Rule Learning,\"x,\ny\"\nb,Theory,\nd,Rule Learning,z\ne,Theory,z\n",
        "id\ttext\tlabel\na\t5\" disk\tRule Learning\nb\t\"x\tTheory\nd\t\tRule Learning\ne\tz\tTheory",
        "Rule Learning\nTheory\n\nRule Learning\nTheory",
        "label\nRule Learning\nTheory\n\"\"\nRule Learning\nTheory\n\n",
        "a\t0\t1\tRule Learning\nb\t1\t1\tTheory\nd\t0\t0\tRule Learning\ne\t1\t0\tTheory\n",
        """
        {"id": "c", "text": "x"}
        {"id": "a", "label": "Rule Learning"}
        {"label": "Theory", "id": "b"}
        {"id": "d", "label": ["Rule Learning"]}
        {"id": "e", "label": "Theory", "tags": ["z"]}
        """
      })
  void everyFormGivesTheSameLabels(String file) throws IOException {
    assertThat(shown(read(file))).isEqualTo("Rule Learning/Theory//Rule Learning/Theory");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a 1 2\nb 2\nd 1\ne 2 1\n",
        "e\t2\na\t1\nb\t2\na\t2\nd\t1\ne\t1\ne\t1\n",
        "a\t1 2\nb\t2\nd\t1\ne\t2 1\n",
        "a 1,2\nb 2\nd 1\ne 2,1\n",
        "id,label\na,1,2\nb,2\nd,1\ne,2,1\n",
        "id,label\na,\"['1', '2']\"\nb,[2]\nc,[]\nd,[1]\ne,\"[2, 1]\"\n",
        "1 2\n2\n\n1\n1 2\n"
      })
  void eitherMultiLabelLayoutGivesTheSame(String file) throws IOException {
    LoadedLabels loaded = read(file);
    assertThat(shown(loaded)).isEqualTo("1+2/2//1/1+2");
    assertThat(loaded.labels().isMultiLabel()).isTrue();
  }

  @Test
  void onlyAPluralColumnListsNames() throws IOException {
    String rows = "\na,x|y\nb,x|y\nc,x\nd,x\n";
    assertThat(shown(read("id,tags" + rows))).isEqualTo("x+y/x+y/x/x/");
    assertThat(shown(read("id,tag" + rows))).isEqualTo("x|y/x|y/x/x/");
  }

  @Test
  void strangersAndLoneClassesAreLeftOutAndCounted() throws IOException {
    LoadedLabels loaded = read("a x\nb x\nq x\nc y\nd y\nr y\ne z\n");
    assertThat(shown(loaded)).isEqualTo("x/x/y/y/");
    assertThat(loaded.labels().classes()).containsExactly("x", "y");
    assertThat(String.join("\n", loaded.notes()))
        .contains("2 classes on 4 of 5 nodes")
        .contains("labels:3: skipped, for want of such a node, 2 labels")
        .contains("labels:7: left out, as only one node has it, 1 label");
  }

  @Test
  void withoutDocumentsLineNumbersAreTheIds() throws IOException {
    Path file = Files.writeString(folder.resolve("labels"), "x\nx\ny\ny\n");
    assertThat(shown(LabelReader.read(file, Layout.DETECT, UTF_8, List.of("3", "0", "2", "1"), 0)))
        .isEqualTo("y/x/y/x");
    assertThatThrownBy(
            () -> LabelReader.read(file, Layout.DETECT, UTF_8, List.of("1", "2", "3", "4"), 0))
        .hasMessageContaining("the id '4' is no line number");
  }

  @Test
  void aStatedLayoutIsFollowed() throws IOException {
    Path file = folder.resolve("labels");
    Files.write(file, Inputs.gzip("x,a,1\nx,b,2\ny,c,3\ny,d,4\n".getBytes(UTF_16)));
    Layout columns = new Layout(null, Layout.Header.NO, List.of("2", "1"));
    assertThat(shown(LabelReader.read(file, columns, UTF_8, IDS, 5))).isEqualTo("x/x/y/y/");
    Files.writeString(file, "a x y\nb x y\n");
    Layout spaces = new Layout(Separator.SPACE, Layout.Header.AUTO, List.of());
    assertThat(shown(LabelReader.read(file, spaces, UTF_8, IDS, 5))).isEqualTo("x+y/x+y///");
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments("", 1, "holds no labels"),
        arguments("id,label\n", 1, "holds no labels"),
        arguments("a x\nb x\nc x\n", 1, "there is only 'x'"),
        arguments("a\tone text\nb\tanother\n", 1, "each class has one node"),
        arguments("1 x\n2 x\n3 y\n4 y\n5 y\n", 1, "the labels have '1', '2', '3' and the nodes"),
        arguments("x\nx\ny\ny\n", 4, "has 4 lines, but there are 5 documents"),
        arguments("x\nx\ny\ny\nx\ny\n", 6, "has 6 lines"),
        arguments("a Rule Learning\nb Theory\nd Rule Learning\n", 1, "one name or two labels"),
        arguments("a 0 1 0\nb 1 0 0\n", 1, "repeats a label"),
        arguments("id,red,blue\na,0,1\n", 1, "--labels-columns"),
        arguments("id,text\na,words\nb,words\n", 1, "--labels-columns"),
        arguments("id,year,label\na,1990,x\nb,x\n", 3, "expected 3 fields"),
        arguments("a,x\n,y\n", 2, "an id is empty"),
        arguments("{\"id\": \"a\"}\n", 1, "no record has a label field"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void badLabelsStopTheRun(String file, int line, String cause) {
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining("labels:" + line + ": ")
        .hasMessageContaining(cause);
  }

  private LoadedLabels read(String content) throws IOException {
    Path file = Files.writeString(folder.resolve("labels"), content);
    return LabelReader.read(file, Layout.DETECT, UTF_8, IDS, IDS.size());
  }

  /** Nodes are split by "/", and one node's classes by "+". */
  private static String shown(LoadedLabels loaded) {
    Csr rows = loaded.labels().ofNode();
    return IntStream.range(0, rows.rows())
        .mapToObj(
            node ->
                IntStream.range(rows.start(node), rows.end(node))
                    .mapToObj(entry -> loaded.labels().classes().get(rows.indices()[entry]))
                    .collect(Collectors.joining("+")))
        .collect(Collectors.joining("/"));
  }
}
