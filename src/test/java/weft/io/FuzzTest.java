package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.sun.management.ThreadMXBean;
import dev.hardwood.metadata.CompressionCodec;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import weft.core.WeftException;
import weft.core.Workers;
import weft.network.Corpus;
import weft.network.GraphBuilder;
import weft.network.Network;
import weft.testing.Networks;

/**
 * Damages small files at random. A reader may accept the result, or refuse it in one line that
 * names the file; it must not crash, hang or allocate much. {@code -Dweft.fuzz=N} sets the rounds.
 */
class FuzzTest {
  private static final int ROUNDS = Integer.getInteger("weft.fuzz", 60);
  private static final long MOST_BYTES = 1 << 27;
  private static final List<String> IDS = List.of("1", "2", "3", "a b");
  private static final String[] PIECES =
      ("\t~\n~\r~ ~,~;~\"~#~%~:~-~.~e~{~}~[~]~'~0~1~\0~\377~\303~\357\273\277~\377\376~nan~id~source~"
              + "sep=;\n~{'weight': ~999999999~2147483647~99999999999999999999~1e999~\377\377\377\377\7")
          .split("~");

  @TempDir Path folder;
  @AutoClose private final Workers workers = new Workers(1);

  static Stream<Arguments> texts() {
    String npy = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1), }\n";
    String array = NpyHeader.MAGIC + "\1\0" + (char) npy.length() + "\0" + npy + "\0\0\0@\0\0\0?";
    String binary = "2 2\nfox \0\0\0@\0\0\0?\njay \0\0\0?\0\0\0@\n";
    return Stream.of(
        arguments("edges", "# links\n1\t2\n2\t3\n3\ta b\n1\t3\n"),
        arguments("edges", "Title\nsource;target;weight\n\"a b\";2;0,5\n2;3;1\n"),
        arguments("edges", "1 2 {'weight': 2.0}\n2 3 {}\n"),
        arguments("edges", "1 2 3\n2 3\n3 1 2 4\n4\n"),
        arguments(
            "edges", "%%MatrixMarket matrix coordinate real symmetric\n3 3 2\n2 1 1\n3 1 2\n"),
        arguments("docs", "1\tred fox\n2\t\"blue\njay\"\n3\t\n"),
        arguments("docs", "id,title,text\n1,red,\"fox, \"\"a\"\"\"\n2,blue,jay\n"),
        arguments("docs", "{\"id\":1,\"text\":[\"red\",null]}\n{\"id\":\"2\",\"title\":\"jay\"}\n"),
        arguments("features", "1 0:1 7:0.5\n2\n3 2:1e-3\n"),
        arguments("features", "id,x,y,label\n1,0.5,2,a\n2,1,0,b\n"),
        arguments("features", array),
        arguments("features", binary),
        arguments("labels", "1 x y\n2 x\n3 y\n\"a b\" x\n"),
        arguments("labels", "id,tags\n1,\"['x', 'y']\"\n2,x|y\n"),
        arguments("labels", "x\ny\nx\ny\n"),
        arguments(
            "labels", "{\"id\":1,\"label\":[\"x\",\"y\"]}\n{\"id\":2,\"label\":[\"x\",\"y\"]}\n"),
        arguments("pairs", "source,target,label\n1,2,1\n2,3,0\n"),
        arguments("ids", "id\n1\n\"a b\"\n"),
        arguments("vectors", "2 2\n1 0.5 1\na b 1 2.5\n"),
        arguments("vectors", ",0,1\n1,0.5,1\n2,1,2\n"),
        arguments("vectors", array),
        arguments("words", "fox 0.5 1\njay 1 2.5\n"),
        arguments("words", binary));
  }

  @ParameterizedTest(name = "{index}: {0}")
  @MethodSource("texts")
  void damagedFilesAreReadOrRefused(String role, String sample) throws IOException {
    Files.writeString(folder.resolve("ids.txt"), "1\n2\n");
    read(role, Files.writeString(folder.resolve("input"), sample, ISO_8859_1));
    fuzz(role, sample, ROUNDS);
    fuzz(role, new String(Inputs.gzip(sample.getBytes(ISO_8859_1)), ISO_8859_1), ROUNDS / 10);
  }

  @ParameterizedTest
  @CsvSource({"edges, UNCOMPRESSED", "docs, SNAPPY", "labels, GZIP", "features, ZSTD"})
  void damagedParquetIsReadOrRefused(String role, CompressionCodec codec) throws IOException {
    Path file =
        ParquetFiles.write(
            folder.resolve("sample"),
            codec,
            "id,from,to,text,tags,vector",
            ParquetFiles.texts("1|2"),
            new long[] {1, 2},
            ParquetFiles.texts("2|3"),
            ParquetFiles.texts("red fox|-"),
            new String[][] {{"x", "y"}, {"y", "x"}},
            new float[][] {{1, 2}, {3, 4}});
    read(role, file);
    fuzz(role, Files.readString(file, ISO_8859_1), ROUNDS);
  }

  private void fuzz(String role, String sample, int rounds) throws IOException {
    Path file = folder.resolve("input");
    Random random = new Random(role.hashCode() + sample.length());
    for (int round = 0; round < rounds; round++) {
      String damaged = damage(sample, random);
      Files.writeString(file, damaged, ISO_8859_1);
      long before = allocated();
      String shown = "round " + round + ": " + Messages.quote(damaged);
      try {
        read(role, file);
      } catch (WeftException e) {
        assertThat(e.getMessage()).as(shown).contains(file.toString()).doesNotContain("\n", "\r");
      } catch (RuntimeException e) {
        throw new AssertionError(shown, e);
      }
      assertThat(allocated() - before).as(shown).isLessThan(MOST_BYTES);
    }
  }

  /** Binary files mostly keep their length, since a reader notices any other at once. */
  private static String damage(String sample, Random random) {
    StringBuilder text = new StringBuilder(sample);
    for (int edits = 1 + random.nextInt(3); edits > 0 && !text.isEmpty(); edits--) {
      int at = random.nextInt(text.length());
      int end = Math.min(text.length(), at + 1 + random.nextInt(8));
      String piece = PIECES[random.nextInt(PIECES.length)];
      switch (random.nextInt(sample.startsWith("PAR1") ? 2 : 7)) {
        case 0 -> text.setCharAt(at, (char) random.nextInt(256));
        case 1 -> text.replace(at, at + piece.length(), piece);
        case 2 -> text.delete(at, end);
        case 3 -> text.insert(random.nextInt(text.length()), text.substring(at, end));
        case 4 -> text.setLength(at);
        default -> text.insert(at, piece);
      }
    }
    return text.toString();
  }

  private void read(String role, Path file) {
    Object _ =
        switch (role) {
          case "edges" -> network(NetworkFiles.of(file, null));
          case "docs" -> network(NetworkFiles.of(null, file));
          case "features" -> network(NetworkFiles.of(null, null, file));
          case "labels" -> LabelReader.read(file, Layout.DETECT, UTF_8, IDS, IDS.size());
          case "pairs" -> NodeLists.pairs(file, UTF_8, IDS, NodeLists.Unknown.ADD);
          case "ids" -> NodeLists.nodes(file, UTF_8, IDS);
          case "vectors" -> NodeVectorFile.read(file, UTF_8);
          default ->
              WordVectorFile.addTo(
                  twoWords(), file, UTF_8, TextRules.Language.NONE, this::requireNarrow);
        };
  }

  private void requireNarrow(int width) {
    WeftException.require(width <= 1024, "%s: too wide", folder.resolve("input"));
  }

  private LoadedNetwork network(NetworkFiles files) {
    return NetworkReader.read(files, Inputs.EVERY_WORD, workers);
  }

  private static LoadedNetwork twoWords() {
    Corpus corpus = new Corpus(List.of("fox", "jay"), new int[] {0, 2}, new int[] {0, 1});
    Network network = Networks.of(new GraphBuilder(false).build(1), corpus);
    return new LoadedNetwork(network, 1, List.of(), Map.of(), Coverage.none());
  }

  private static long allocated() {
    return ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getTotalThreadAllocatedBytes();
  }
}
