package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.WeftException;
import weft.network.Network;

class NodeVectorFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2 2\nNew York 1.0 0.5 \n7 0.0 2.0 \n",
        "New York 1.0 0.5\r\n7 0.0 2.0",
        "2 2\nNew York\t1\t0.5\n7\t0\t2\n",
        "New York\t1\t0.5\n7\t0\t2\n",
        "New York\t1 0.5\n7\t0 2\n",
        ",0,1\nNew York,1,.5\n7,0,2\n",
        "id;x;y\nNew York;1;0,5\n7;0;2\n"
      })
  void everyTextFormGivesTheSame(String content) throws IOException {
    assertClean(read(write("v", content)));
  }

  @Test
  void aFolderMayHoldAnArrayInFortranOrder() throws IOException {
    String header = "{'descr': '>f8', 'fortran_order': True, 'shape': (2, 2), }\n";
    ByteBuffer values =
        ByteBuffer.allocate(32).putDouble(1).putDouble(0).putDouble(.5).putDouble(2);
    String start = NpyHeader.MAGIC + "\1\0" + (char) header.length() + "\0" + header;
    write("vectors.npy", start + new String(values.array(), ISO_8859_1));
    assertThatThrownBy(() -> read(folder)).hasMessageContaining("put its ids in");
    write("ids.txt", "New York\n");
    assertThatThrownBy(() -> read(folder)).hasMessageContaining("has 2 rows");
    write("ids.txt", "New York\n7\n");
    assertClean(read(folder));
  }

  @Test
  void textHasTheNamedEncoding() throws IOException {
    assertThat(NodeVectorFile.read(write("v", "café 1.0 0.5\n"), ISO_8859_1).ids())
        .containsExactly("café");
  }

  @ParameterizedTest
  @ValueSource(strings = {"0.25,0.5|0.75,1.5", "w,1|1,1|2,1|3,1"})
  void messagesNameNoOptionOfFeatures(String content) {
    assertThatThrownBy(() -> read(write("v", content.replace('|', '\n'))))
        .isInstanceOf(WeftException.class)
        .hasMessageNotContaining("--");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"3 2\nb 2 0.5\na 0.5 2\nb 1 1\n", "2 2\nb \0\0\0@\0\0\0?\na \0\0\0?\0\0\0@"})
  void word2vecFilesAreFeaturesToo(String content) throws IOException {
    Network read =
        Inputs.read(NetworkFiles.of(write("e", "a\tc"), null, write("v", content))).network();
    assertThat(Inputs.featuresOf(read)).containsExactly("b:2.0 0.5", "a:0.5 2.0", "c:0.0 0.0");
  }

  @Test
  void theFirstVectorOfAnIdWins() throws IOException {
    NodeVectorFile read =
        read(write("v", "New York 1.0 0.5\n7 0.0 2.0\n7 3.0 3.0\n\u00e4 1.0 1.0\n"));
    assertClean(read);
    assertThat(String.join("\n", read.notes()))
        .contains("v:3: skipped 1 repeated id", "v:4: skipped 1 blank or cut-off id");
  }

  @ParameterizedTest
  @CsvSource({
    "'', holds no vectors",
    "3 2|a 1 2|b 1 2, its header says 3",
    "a 1.0 2.0|b 1.0, v:2: expected a token and 2 values",
    "a;1;2|b;3;4|Total;4;6, v:3: 'Total;4;6' is a row of totals",
    "a;1;2|b;1;nan, v:2: the value 'nan'",
    "PAR1\25 and no more of it, cannot read as Parquet"
  })
  void badVectorsStopTheRun(String content, String cause) {
    assertThatThrownBy(() -> read(write("v", content.replace('|', '\n'))))
        .isInstanceOf(WeftException.class)
        .hasMessageContaining(cause);
  }

  private static NodeVectorFile read(Path path) {
    return NodeVectorFile.read(path, UTF_8);
  }

  private static void assertClean(NodeVectorFile read) {
    assertThat(read.ids()).isEqualTo(List.of("New York", "7"));
    assertThat(read.table().toArray()).containsExactly(1, 0.5f, 0, 2);
  }

  private Path write(String name, String bytes) throws IOException {
    return Files.writeString(folder.resolve(name), bytes, ISO_8859_1);
  }
}
