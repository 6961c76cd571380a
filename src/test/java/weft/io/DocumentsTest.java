package weft.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.File;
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

class DocumentsTest {
  private static final String EDGES = "0\t2\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "0\tred fox\n1\t\n2\tblue jay\n",
        "red fox\n\nblue jay",
        "# red, fox\n \n% blue; jay\n",
        "0\t\"red fox\n1\t\"\n2\t# blue\t\"jay\n",
        "# a comment\n0\tred\u2028fox\n1\t\f\n\n2\tblue\u0085jay\n",
        "\"0\"\t\"red\n\nfox\"\n\"1\"\t\"\"\n\"2\"\t\"blue jay\"\n",
        "0\tred fox\n1\t\n0\tred fox\n2\tblue jay\n",
        "id\ttext\n0\t\"red\" fox\n1\t\n2\tblue\tjay\n",
        "id\ttext\tlabel\n0\t\"red\nfox\"\tx\n1\t\ty\n2\tblue jay\tz\n",
        "id,text\n0,\"red,\r\n\"\"fox\"\"\"\n1,\n2,blue jay\n",
        "user\tbio\n0\tred fox\n1\t\n2\tblue jay\n",
        "0,\"red\nfox\"\n1,\n2,blue jay\n",
        "0,red fox\n1,\n2,blue, jay\n",
        "# a comment\n0;red fox\n1;\n2;blue jay\n",
        "My papers\n\nLabel;Abstract;Title;Paper ID\nx;fox;red;0\ny;;;1\nz;jay;blue;2\n;;;\n",
        ",text\n0,red fox\n1,\n2,blue jay\n",
        ",id,words\n7,0,red fox\n8,1,\n9,2,blue jay\n",
        "{\"id\":0,\"text\":\"red\\nfox\"}\n\n{\"id\":\"1\",\"text\":null}\n{\"text\":\"blue jay\",\"id\":2}",
        "{\"_id\":0,\"text\":[\"red\",\"fox\"]}\n{\"_id\":1,\"x\":{\"text\":\"no\"}}\n{\"_id\":2,\"body\":\"jay\",\"title\":\"blue\"}"
      })
  void everyFormGivesTheSameTexts(String docs) throws IOException {
    assertThat(Inputs.textsOf(new Inputs(folder).docs(EDGES, docs).network()))
        .containsExactly("0:red fox", "1:", "2:blue jay");
  }

  static Stream<Arguments> badDocuments() {
    return Stream.of(
        arguments("", "docs:1", "no documents"),
        arguments("id,text\n", "docs:1", "no documents; it starts 'id,text'"),
        arguments("0\tfox\n2\tjay\n0\tcat\n", "docs:3", "another text at "),
        arguments("0\tfox\njay\n2\tcat\n", "docs:2", "found 1 in 'jay'"),
        arguments("id,text\n0,\"red\nfox\"\n2,blue, jay\n", "docs:4", "found 3"),
        arguments("id,text\n0,fox\n2,\"jay\n3,cat\n", "docs:3", "a quote is left open"),
        arguments("My papers\t\n0\tfox\n2\tjay\n", "docs:1", "may be a title"),
        arguments("id,text\n,fox\n", "docs:2", "an id is empty"),
        arguments("id,first,second\n0,a,b\n", "docs:1", "--docs-columns"),
        arguments("text,label\nred fox,a\nblue jay,b\n", "docs:1", "--docs-columns"),
        arguments("text\nred fox\nblue jay\n", "docs:1", "may be a header"),
        arguments("number\twords\n0\ta\n1\tb\n2\tc\n", "docs:1", "--docs-header"),
        arguments("2 red fox\n1 cat\n0 blue jay\n", "docs:1", "--docs-separator space"),
        arguments("0 1:0.5 7:1\n2 3:1\n", "docs:1", "feature rows go to --features"),
        arguments(
            "0\t0\t1\t0\t1\tAI\n2\t1\t1\t0\t0\tML\n", "docs:1", "feature rows go to --features"),
        arguments("{\"id\":0,\"text\":\"a\"}\n{\"id\":2,\"text\":\"b", "docs:2", "broken JSON"),
        arguments("{\"id\":0,\"text\":\"a\"} {\"id\":2}", "docs:1", "one JSON object"),
        arguments("{\"id\":0,\"text\":\"a\"}\n{\"text\":\"b\"}", "docs:2", "no id"),
        arguments("{\"id\":0,\"prose\":\"a\"}", "docs:1", "--docs-columns"),
        arguments("{\"id\":\"a\\nb\",\"text\":\"a\"}", "docs:1", "a line break"),
        arguments("[{\"id\":0,\"text\":\"a\"}]", "docs:1", "a JSON array"),
        arguments("// notes\n{\"id\":0,\"text\":\"a\"}", "docs:1", "broken JSON"),
        arguments("0\t...\n2\t\n", "docs:1", "the vocabulary is empty"),
        arguments("red fox\nblue jay\n", "edges:1", "no document has the id '2'"),
        arguments("0.0\tfox\n2.0\tjay\n", "edges:1", "the edges have '0', '2' and "));
  }

  @ParameterizedTest(name = "{2}")
  @MethodSource("badDocuments")
  void stopsWithLineAndCause(String docs, String where, String cause) {
    assertThatThrownBy(() -> new Inputs(folder).docs(EDGES, docs))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(folder + File.separator + where + ": ")
        .hasMessageContaining(cause)
        .hasMessageNotContaining("\n");
  }

  static Stream<Arguments> statedLayouts() {
    return Stream.of(
        arguments("0 red fox\n", Separator.SPACE, List.of()),
        arguments("red\tfox\n", Separator.NONE, List.of()),
        arguments("a,b,c,d\nfox,0,x,red\n", null, List.of("b", "d", "a")),
        arguments("x\t0\tred fox\ty\n", null, List.of("2", "3")),
        arguments("{\"n\":0,\"prose\":\"red fox\",\"text\":\"x\"}", null, List.of("n", "prose")));
  }

  @ParameterizedTest
  @MethodSource("statedLayouts")
  void optionsSettleAmbiguousFiles(String docs, Separator separator, List<String> columns)
      throws IOException {
    Layout layout = new Layout(separator, Layout.Header.AUTO, columns);
    assertThat(Inputs.textsOf(new Inputs(folder).docs("0\t0\n", docs, layout).network()))
        .containsExactly("0:red fox");
  }

  @Test
  void jsonIdsStayExact() throws IOException {
    String id = "9007199254740993";
    LoadedNetwork loaded =
        new Inputs(folder).docs(id + "\tb", "{\"id\":" + id + ",\"text\":\"a\"}");
    assertThat(loaded.network().ids()).containsExactly(id, "b");
  }

  @Test
  void documentsComeFirstAndAPartialMatchIsCounted() throws IOException {
    LoadedNetwork loaded = new Inputs(folder).docs("a\tz\ny\tz\n", "b\tfox\na\t\n");
    assertThat(Inputs.textsOf(loaded.network())).containsExactly("b:fox", "a:", "z:", "y:");
    assertThat(loaded.sha256()).containsOnlyKeys("docs", "edges");
    assertThat(loaded.notes())
        .anyMatch(note -> note.endsWith("docs:2: found no word of the vocabulary in 1 document"))
        .anyMatch(note -> note.contains("no document for 2 ids") && note.contains("1 of 2"));
  }

  @Test
  void aTextOfMegabytesIsKeptWhole() throws IOException {
    String docs = "id,text\n0,\"" + "red, fox\n".repeat(300_000) + "\"\n";
    assertThat(new Inputs(folder).docs(EDGES, docs).network().corpus().length(0))
        .isEqualTo(600_000);
  }
}
