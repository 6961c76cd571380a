package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.WeftException;
import weft.io.NetworkFiles.FeatureFile;
import weft.network.Features;

class FeaturesTest {
  private static final List<String> CLEAN = List.of("a:1.0 0.0 2.5", "b:0.0 -3.0 0.0");

  private final Inputs inputs;

  FeaturesTest(@TempDir Path folder) {
    inputs = new Inputs(folder);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a 0:1 2:2.5\nb 1:-3\n",
        "a 2:25e-1 0:1 1:0 \r\n\r\nb  1:-3",
        "# from scikit-learn\na\t0:1 2:2.5\nb\t1:-3\n",
        "a\t0:1\t2:2.5\nb\t1:-3\n",
        "a,0:1,2:2.5\nb,1:-3,\n",
        "a 0:1 2:2.5\nb 1:-3\na 2:2.5 0:1\n",
        "a 1 0 2.5\nb 0 -3 -0\n",
        "a\t1\t0\t2.5\nb\t0\t-3\t0\t\n",
        "a\t1 0 2.5\nb\t0 -3 0\n",
        "sep=;\na;1;0;2,5\nb;0;-3;0\n",
        "\"a\",\"1\",\"0\",\"2.5\"\n\"b\",\"0\",\"-3\",\"0\"\n",
        "id,f1,f2,f3\na,1,0,2.5\nb,0,-3,0\n",
        "Our features\nword x y z\na 1 0 2.5\nb 0 -3 0\n",
        "ID,2019,2020,2021\na,1,0,2.5\nb,0,-3,0\n",
        ",0,1,2\na,1,0,2.5\nb,0,-3,0\n",
        ",0,1,2,id\n0,1,0,2.5,a\n1,0,-3,0,b\n",
        "id,label,x,y,z\na,7,1,0,2.5\nb,8,0,-3,0\n",
        "a\t1\t0\t2.5\tNeural Networks\nb\t0\t-3\t0\tAI\n"
      })
  void everyFormGivesTheSameRows(String text) throws IOException {
    assertThat(Inputs.featuresOf(read(null, null, text).network())).isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a 1 2/b 1            | features:2: expected 3 fields but found 2
          a 1 2/b 1 2 3        | features:2: expected 3 fields but found 4
          a 1 NaN/b 1 2        | features:1: the value 'NaN'
          a NA NA/b 1 2        | features:1: the value 'NA'
          a 1 2/b 1 inf        | features:2: the value 'inf'
          a 1 2/b 1 1e39       | features:2: the value '1e39'
          a 1 2/b 1f 2         | features:2: the value '1f'
          a 1 x/b 1 2          | features:1: the value 'x'
          a,1,2/b,,2           | features:2: the value ''
          id,x,y/a,1,/b,2,     | features:2: expected 3 fields but found 2
          a;1,5;2/b;1.5;2      | features:2: the values mix decimal points and commas
          a 1 2//a 1 3         | features:3: the id 'a' has another row at
          a 0:1/a 0:2          | features:2: the id 'a' has another row at
          a 0:1/b 0:nan        | features:2: the value 'nan'
          a 0:1/b 3            | features:2: expected index:value but found '3'
          a -1:1               | features:1: expected index:value
          a 1:1 1:2            | features:1: the index 1 comes twice
          a 2000000:1          | features:1: the index in '2000000:1' is past the limit
          a 99999999999999999999:1 | is past the limit
          0.25 0.5/0.75 0.5    | features:1: '0.25' looks like a value, not an id
          a/b                  | features:1: the file holds no values
          id,x,y               | features:1: the file holds no features
          1.0 0:1/2.0 0:1      | no id matches a node's: the features have '1.0', '2.0' and
          """)
  void stopsWithLineAndCause(String text, String message) {
    assertThatThrownBy(() -> read("a b", null, text.replace('/', '\n')))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("\n");
  }

  @Test
  void rowsLineUpWithDocumentsAndEdges() throws IOException {
    LoadedNetwork loaded = read("e d\nd f\n", "d\tone\nc\ttwo\n", "f 0:1\nc 1:2\ng\n");
    assertThat(Inputs.featuresOf(loaded.network()))
        .containsExactly("d:0.0 0.0", "c:0.0 2.0", "f:1.0 0.0", "g:0.0 0.0", "e:0.0 0.0");
    assertThat(Inputs.textsOf(loaded.network()))
        .containsExactly("d:one", "c:two", "f:", "g:", "e:");
    assertThat(loaded.notes()).anyMatch(note -> note.endsWith("zeros for 2 nodes without one"));
    assertThat(loaded.sha256()).containsOnlyKeys("docs", "edges", "features");
  }

  @Test
  void withoutEdgesTheGraphHasNone() throws IOException {
    LoadedNetwork loaded = read(null, "a\tone\n", "b 1\na 2\n");
    assertThat(loaded.network().graph().nodes()).isEqualTo(2);
    assertThat(loaded.network().graph().edgeCount()).isZero();
    assertThatThrownBy(() -> read(null, "a\tone\n", "b 1\n")).hasMessageContaining("no id matches");
  }

  @Test
  void saysThatALabelWasIgnored() throws IOException {
    assertThat(read(null, null, "a 1 0 AI\nb 0 1 DB\n").notes())
        .anyMatch(note -> note.contains("ignored the last column"));
  }

  @Test
  void aRowThatCountsUpIsNoHeader() throws IOException {
    assertThat(read(null, null, "a 0 1 2\nb 1 2 3\n").network().ids()).containsExactly("a", "b");
  }

  @Test
  void takesStatedColumnsAndIds() throws IOException {
    Layout layout = new Layout(null, Layout.Header.AUTO, List.of("k", "x", "y", "z"));
    Path table = inputs.write("table", "z,year,x,y,k\n2.5,1999,1,0,a\n0,2001,0,-3,b\n");
    assertThat(rows(new FeatureFile(table, null, layout))).isEqualTo(CLEAN);

    Path bare = inputs.write("bare", "1 0 2.5\n0 -3 0\n");
    FeatureFile file = new FeatureFile(bare, inputs.write("ids", "a\nb\n"), Layout.DETECT);
    assertThat(rows(file)).isEqualTo(CLEAN);
    inputs.write("ids", "a\n");
    assertThatThrownBy(() -> rows(file)).hasMessageContaining("has 2 rows, but");
  }

  @ParameterizedTest
  @ValueSource(doubles = {0.05, 0.15, 0.25, 1})
  void densityChoosesTheShapeWhateverTheForm(double share) throws IOException {
    Random random = new Random(1);
    StringBuilder pairs = new StringBuilder();
    StringBuilder plain = new StringBuilder();
    for (int row = 0; row < 400; row++) {
      pairs.append("\nn").append(row);
      plain.append("\nn").append(row);
      for (int column = 0; column < 100; column++) {
        float value = random.nextDouble() < share ? (float) random.nextGaussian() : 0;
        pairs.append(value == 0 ? "" : " " + column + ":" + value);
        plain.append(' ').append(value);
      }
    }
    for (StringBuilder text : List.of(pairs, plain)) {
      LoadedNetwork loaded = read(null, null, text.toString());
      assertThat(loaded.network().content().features())
          .isInstanceOf(share < 0.2 ? Features.Sparse.class : Features.Dense.class);
      assertThat(String.join("\n", Inputs.featuresOf(loaded.network())).replace(':', ' '))
          .isEqualTo(plain.substring(1));
    }
  }

  @Test
  void decimalsRoundAsJavasOwn() {
    Random random = new Random(2);
    for (int i = 0; i < 20_000; i++) {
      double value = random.nextGaussian() * Math.pow(10, random.nextInt(-6, 12));
      String text = String.format(Locale.ROOT, "%." + random.nextInt(18) + "f", value);
      assertThat(Numbers.parse(text)).isEqualTo(Double.parseDouble(text));
    }
    for (String text : List.of("", "-", ".", "-.", "1.2.3", "1-", "--1")) {
      assertThat(Numbers.parse(text)).isNaN();
    }
  }

  private LoadedNetwork read(@Nullable String edges, @Nullable String docs, String features)
      throws IOException {
    return Inputs.read(inputs.files(edges, docs, features));
  }

  private static List<String> rows(FeatureFile file) {
    return Inputs.featuresOf(
        Inputs.read(
                new NetworkFiles(
                    null, null, file, false, true, UTF_8, Layout.DETECT, Layout.DETECT))
            .network());
  }
}
