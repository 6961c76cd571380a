package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static weft.io.ParquetFiles.texts;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import weft.network.Content;
import weft.network.Labels;
import weft.network.Network;

class ParquetInputsTest {
  @TempDir Path folder;

  @Test
  void edgesKeepLargeIdsAndTheirWeights() throws IOException {
    long large = (1L << 53) + 1;
    Path file =
        write(
            "note,dst,src,weight",
            texts("x|-|z"),
            new long[] {2, large, 7},
            new long[] {1, 2, 7},
            new double[] {1, 3, 1});
    LoadedNetwork loaded = edges(file);
    assertThat(Inputs.edgesOf(loaded.network())).containsExactly("1>2*0.5", "2>" + large + "*1.5");
    assertThat(loaded.notes()).contains(file + ": row 2: dropped 1 self-loop");
    assertThat(loaded.sha256()).containsEntry("edges", Sha256.of(Files.readAllBytes(file)));
  }

  @Test
  void aFolderOfPartsIsOneTable() throws IOException {
    Files.createFile(folder.resolve("_SUCCESS"));
    Files.createFile(folder.resolve(".part-0.crc"));
    long[] many = LongStream.range(0, 3000).toArray();
    long[] next = LongStream.range(1, 3001).toArray();
    ParquetFiles.write(folder.resolve("part-0"), "user,item", many, next);
    Path last =
        ParquetFiles.write(folder.resolve("part-1"), "user,item", texts("0|a"), texts("a|a"));
    LoadedNetwork loaded = edges(folder);
    assertThat(Inputs.edgesOf(loaded.network())).hasSize(3001).contains("0>a", "2999>3000");
    assertThat(loaded.notes()).contains(last + ": row 1: dropped 1 self-loop");
    ParquetFiles.write(folder.resolve("part-2"), "item,user", texts("b"), texts("c"));
    assertThatThrownBy(() -> edges(folder)).hasMessageContaining("part-2: has the columns");
  }

  @Test
  void aListOfTargetsIsAnAdjacencyList() throws IOException {
    Network read =
        edges(write("id,links", texts("a|d"), new String[][] {{"b", "c"}, {}})).network();
    assertThat(read.ids()).containsExactly("a", "b", "c", "d");
    assertThat(Inputs.edgesOf(read)).containsExactly("a>b", "a>c");
  }

  @ParameterizedTest
  @CsvSource({"b|-, 1, 'to' is null", "b|c, -1, the weight '-1'", "b|c, NaN, 'weight' is null"})
  void aBadEdgeStopsAtItsRow(String targets, double weight, String cause) throws IOException {
    Path file = write("from,to,weight", texts("a|b"), texts(targets), new double[] {1, weight});
    assertThatThrownBy(() -> edges(file)).hasMessageContainingAll(file + ": row 1: ", cause);
  }

  @Test
  void oneTableGivesDocumentsLabelsAndFeatures() throws IOException {
    Path file =
        write(
            "abstract,title,id,tags,embedding",
            texts("fox|-|jay"),
            texts("red|-|blue"),
            new double[] {1, 2, 30_000_000},
            new String[][] {{"x", "y"}, {"x"}, {"y"}},
            new float[][] {{1, 2}, {3, 4}, {5, 6}});
    Network read = Inputs.read(NetworkFiles.of(null, file, file)).network();
    assertThat(Inputs.textsOf(read)).containsExactly("1:red fox", "2:", "30000000:blue jay");
    assertThat(Inputs.featuresOf(read))
        .containsExactly("1:1.0 2.0", "2:3.0 4.0", "30000000:5.0 6.0");
    Labels labels = LabelReader.read(file, Layout.DETECT, UTF_8, read.ids(), 3).labels();
    assertThat(labels.classes()).containsExactly("x", "y");
    assertThat(labels.ofNode().indices()).containsExactly(0, 1, 0, 1);
  }

  @Test
  void featuresMayHaveAColumnEachAndLeaveTheLabelOut() throws IOException {
    Path file =
        write(
            "x,label,y,__index_level_0__",
            new double[] {0.5, 1},
            new long[] {8, 9},
            new long[] {2, 3},
            texts("a|b"));
    assertThat(Inputs.featuresOf(Inputs.read(NetworkFiles.of(null, null, file)).network()))
        .containsExactly("a:0.5 2.0", "b:1.0 3.0");
  }

  @Test
  void raggedFeaturesAndMissingColumnsStopTheRun() throws IOException {
    Path file = write("id,vector", texts("a|b"), new float[][] {{1, 2}, {3}});
    assertThatThrownBy(() -> Inputs.read(NetworkFiles.of(null, null, file)))
        .hasMessage(file + ": row 1: expected 2 values but found 1");
    assertThatThrownBy(() -> Inputs.read(NetworkFiles.of(null, file)))
        .hasMessageContainingAll("'id, vector'", "--docs-columns");
  }

  @Test
  void aPageThatClaimsGigabytesIsRefused() throws IOException {
    Path file = write("from,to", new long[] {1, 2, 3}, new long[] {4, 5, 6});
    // The first page's header: its type, its size unpacked, and its size in the file.
    byte[] bytes = Files.readAllBytes(file);
    byte stored = (byte) (bytes[9] - 8);
    System.arraycopy(bytes, 10, bytes, 14, 20);
    System.arraycopy(new byte[] {-2, -1, -1, -1, 11, 0x15, stored}, 0, bytes, 7, 7);
    Files.write(file, bytes);
    assertThatThrownBy(() -> edges(file)).hasMessageContaining("at byte 4 claims more");
  }

  @Test
  void wordVectorsMayBeParquet() throws IOException {
    Path file = write("word,vector", texts("jay|owl|fox"), new float[][] {{1}, {2}, {3}});
    LoadedNetwork docs = new Inputs(folder).docs("a\tb", "a\tfox jay\nb\tfox");
    Content content =
        WordVectorFile.addTo(docs, file, UTF_8, TextRules.Language.NONE, _ -> {})
            .network()
            .content();
    assertThat(Objects.requireNonNull(content.wordVectors()).toArray()).containsExactly(3, 1);
  }

  private Path write(String names, Object... columns) throws IOException {
    return ParquetFiles.write(folder.resolve("table"), names, columns);
  }

  private static LoadedNetwork edges(Path path) {
    return Inputs.edgesAt(path, true);
  }
}
