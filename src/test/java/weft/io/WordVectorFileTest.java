package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.WeftException;
import weft.io.TextRules.Language;
import weft.network.Corpus;
import weft.network.GraphBuilder;
import weft.testing.Networks;

class WordVectorFileTest {
  private static final List<String> WORDS = List.of("graph", "naïv", "lost");
  private static final String ROWS = "the 9.5 9.5\ngraphs 0.5 -1.25\nnaïve 3 1e-3\n";
  private static final String HEADED = "3 2\n" + ROWS;
  private static final float[] EXPECTED = {0.5f, -1.25f, 3, 1e-3f, 0, 0};

  private final Path file;

  WordVectorFileTest(@TempDir Path folder) {
    file = folder.resolve("vectors");
  }

  static Stream<Arguments> sameFiles() throws IOException {
    return Stream.of(
        argumentSet("word2vec text", text(HEADED)),
        argumentSet("GloVe", text(ROWS)),
        argumentSet("fastText's trailing spaces", text(HEADED.replace("\n", " \n"))),
        argumentSet("tabs", text(HEADED.replace(' ', '\t'))),
        argumentSet("BOM and CRLF", text("\uFEFF" + HEADED.replace("\n", "\r\n"))),
        argumentSet("lone CR", text(HEADED.replace('\n', '\r'))),
        argumentSet("no final newline", text(HEADED.strip())),
        argumentSet("empty rows", text("\n" + HEADED.replace("\n", "\n\n"))),
        argumentSet("UTF-16", HEADED.getBytes(UTF_16)),
        argumentSet("gzip", Inputs.gzip(text(HEADED))),
        argumentSet("spaces in tokens", text(". . . 1 2\ngraph 66 1.5 2.5\nlost in 1 2\n" + ROWS)),
        argumentSet("U+00A0 in tokens", text("\u00a0 1 2\nthe\u00a0graph 1 2\n" + ROWS)),
        argumentSet("a token that is a space", text("  1 2\n" + ROWS + "  1 2\n")),
        argumentSet("U+FFFD in a token", text("a\uFFFDb 1 2\n" + ROWS)),
        argumentSet("binary", binary(3, ROWS, "\n")),
        argumentSet("binary without newlines", binary(3, ROWS, "")),
        argumentSet("binary with a space for a token", binary(4, "_ 1 2\n" + ROWS, "")),
        argumentSet("gzipped binary", Inputs.gzip(binary(3, ROWS, "\n"))));
  }

  @ParameterizedTest
  @MethodSource("sameFiles")
  void everyFormGivesTheSameTable(byte[] bytes) throws IOException {
    LoadedNetwork loaded = read(bytes);
    assertThat(values(loaded)).containsExactly(EXPECTED);
    assertThat(loaded.notes())
        .singleElement()
        .asString()
        .endsWith("of 2 values; they cover 2 of 3 words and 75.0% of the text");
    assertThat(loaded.sha256()).containsEntry("wordVectors", sha256(bytes));
  }

  static Stream<Arguments> notedFiles() {
    String repeats = ROWS + "graphs 7 7\ngraphs 8 8\n";
    String zeros = "graph 0 -0.0\n" + ROWS;
    String cut = "lost~ 1 2\n" + ROWS;
    return Stream.of(
        Arguments.of(text(repeats), ":4: skipped 2 repeated tokens, the first here"),
        Arguments.of(
            binary(5, repeats, "\n"), ": record 4: skipped 2 repeated tokens, the first here"),
        Arguments.of(text(zeros), ":1: skipped 1 all-zero vector"),
        Arguments.of(cutAtTilde(text(cut)), ":1: skipped 1 cut-off token"),
        Arguments.of(cutAtTilde(binary(4, cut, "")), ": record 1: skipped 1 cut-off token"));
  }

  @ParameterizedTest
  @MethodSource("notedFiles")
  void whatIsSkippedIsCounted(byte[] bytes, String note) throws IOException {
    LoadedNetwork loaded = read(bytes);
    assertThat(values(loaded)).containsExactly(EXPECTED);
    assertThat(loaded.notes()).hasSize(2).endsWith(file + note);
  }

  static Stream<Arguments> badFiles() throws IOException {
    byte[] binary = binary(3, ROWS, "");
    byte[] gzip = Inputs.gzip(text(HEADED));
    return Stream.of(
        Arguments.of(text("4 2\n" + ROWS), ":4: the file ends after 3 vectors, but its header"),
        Arguments.of(text("2 2\n" + ROWS), ":4: the file ends after 3 vectors, but its header"),
        Arguments.of(binary(4, ROWS, "\n"), ": record 4: the file is cut off, or its header"),
        Arguments.of(binary(2, ROWS, "\n"), ": record 3: the file goes on"),
        Arguments.of(text("3 3\n" + ROWS), ":2: expected a token and 3 values, not 2"),
        Arguments.of(text(ROWS + "other 0.5"), ":4: expected a token and 2 values, not 1"),
        Arguments.of(text(ROWS + "other 0.5 0.5 0.5"), ":4: expected a token and 2 values, not 3"),
        Arguments.of(text(ROWS + "other 1 2 3"), ":4: expected a token and 2 values, not 3"),
        Arguments.of(text(ROWS + "other nan 1"), ":4: 'nan' is not a finite number"),
        Arguments.of(text("other 1 -Inf\n" + ROWS), ":1: '-Inf' is not a finite number"),
        Arguments.of(text(ROWS + "lost 1e39 1"), ":4: '1e39' is not a finite number"),
        Arguments.of(text(ROWS + "lost 0,5 1"), ":4: '0,5' is not a finite number"),
        Arguments.of(binary(4, ROWS + "other NaN 1", ""), ": record 4: a value is not finite"),
        Arguments.of(Arrays.copyOf(binary, binary.length - 1), ": record 3: the file is cut off"),
        Arguments.of(Arrays.copyOf(gzip, gzip.length - 9), ":1: the gzip file is cut off"),
        Arguments.of(text("graph 1 2\n"), ": has one vector for all that it knows"),
        Arguments.of(text("zebra 1 2\n"), ": has no vector for any word of the documents"),
        Arguments.of(ROWS.getBytes(ISO_8859_1), ":3: the token 'na?ve' does not decode"),
        Arguments.of(text(""), ":1: the file holds no word vectors; it is empty"),
        Arguments.of(text("3 2\n"), ":1: the file holds no word vectors; it starts '3 2'"),
        Arguments.of(text("a\tsome text\n"), ":1: the file holds no word vectors; it starts"),
        Arguments.of(text("<!DOCTYPE html>\n"), ":1: this is an HTML page"),
        Arguments.of(latin("\u0080\u0002cgensim.models"), ": byte 0: this is a Python pickle"),
        Arguments.of(latin("º\u0016O/\f\0\0\0"), ": byte 0: this is a fastText .bin model"),
        Arguments.of(latin("\u0093NUMPY\u0001\0"), ": put its ids in "));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("badFiles")
  void aBadFileStopsWithItsPlaceAndTheForms(byte[] bytes, String message) {
    assertThatThrownBy(() -> read(bytes))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(file + message)
        .hasMessageEndingWith("word2vec text or binary, fastText .vec and GloVe text");
  }

  /** Each token's value is its place in the file, from 1. */
  @ParameterizedTest
  @CsvSource({
    "ENGLISH, graph, graphs graph, 1",
    "ENGLISH, graph, Graph #graph graphing graph, 3",
    "ENGLISH, graph, graph-theory GRAPH Graph, 2",
    "ENGLISH, univers, univers, 1",
    "NONE, graph, graphs Graph, 2",
    "SEGMENTED, Graph, graph Graph, 2"
  })
  void theFirstPlainFormOfAWordWins(Language language, String word, String tokens, int place)
      throws IOException {
    List<String> forms = List.of(tokens.split(" "));
    Files.write(file, forms.stream().map(form -> form + " " + (forms.indexOf(form) + 1)).toList());
    assertThat(values(read(List.of(word), language, UTF_8))).containsExactly(place);
  }

  @Test
  void readsANamedEncodingAndAFolderOfParts() throws IOException {
    Files.createDirectory(file);
    Files.writeString(file.resolve("part-0"), "4 2\nzebra 1 2\n");
    Files.write(file.resolve("part-1"), latin(ROWS));
    assertThat(values(read(WORDS, Language.ENGLISH, ISO_8859_1))).containsExactly(EXPECTED);
  }

  /** Random bytes often hold line ends, digits and spaces. */
  @Test
  void binaryIsToldFromTextWhateverItsValues() throws IOException {
    Random random = new Random(1);
    for (int trial = 0; trial < 300; trial++) {
      float[] drawn = {(float) random.nextGaussian(), (float) random.nextGaussian()};
      String rows = "graph " + drawn[0] + " " + drawn[1] + "\nnaïve 3 4\n";
      assertThat(values(read(binary(2, rows, "\n")))).startsWith(drawn);
      assertThat(values(read(text("2 2\n" + rows)))).startsWith(drawn);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(30)
  void readsALongFileFromAPipe(boolean isBinary) throws Exception {
    String rows = "other 0.5 0.25\n".repeat(20_000) + ROWS;
    byte[] bytes = isBinary ? binary(20_003, rows, "\n") : text(rows);
    assertThat(new ProcessBuilder("mkfifo", file.toString()).start().waitFor()).isZero();
    Thread.ofPlatform().daemon().start(new FutureTask<>(() -> Files.write(file, bytes)));
    LoadedNetwork loaded = read(WORDS, Language.ENGLISH, UTF_8);
    assertThat(values(loaded)).containsExactly(EXPECTED);
    assertThat(loaded.sha256()).containsEntry("wordVectors", sha256(bytes));
  }

  private LoadedNetwork read(byte[] bytes) throws IOException {
    Files.write(file, bytes);
    return read(WORDS, Language.ENGLISH, UTF_8);
  }

  /** For one text, which holds each word once and then the first again. */
  private LoadedNetwork read(List<String> words, Language language, Charset charset) {
    int[] tokens = IntStream.rangeClosed(0, words.size()).map(at -> at % words.size()).toArray();
    Corpus corpus = new Corpus(words, new int[] {0, tokens.length}, tokens);
    var network = Networks.of(new GraphBuilder(false).build(1), corpus);
    return WordVectorFile.addTo(
        new LoadedNetwork(network, 0, List.of(), Map.of(), Coverage.none()),
        file,
        charset,
        language,
        _ -> {});
  }

  private static float[] values(LoadedNetwork loaded) {
    return Objects.requireNonNull(loaded.network().content().wordVectors()).toArray();
  }

  private static String sha256(byte[] bytes) {
    var digest = Sha256.start();
    digest.update(bytes);
    return Sha256.finish(digest);
  }

  private static byte[] text(String text) {
    return text.getBytes(UTF_8);
  }

  private static byte[] latin(String text) {
    return text.getBytes(ISO_8859_1);
  }

  /** Puts the first byte of a longer character in the place of the first tilde. */
  private static byte[] cutAtTilde(byte[] bytes) {
    return latin(new String(bytes, ISO_8859_1).replaceFirst("~", "ä"));
  }

  /** Rows of two values, with _ for a space in a token. */
  private static byte[] binary(int count, String rows, String ending) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.writeBytes(text(count + " 2\n"));
    for (String row : rows.lines().toList()) {
      String[] fields = row.split(" ", -1);
      ByteBuffer values = ByteBuffer.allocate(2 * Float.BYTES).order(ByteOrder.LITTLE_ENDIAN);
      values.putFloat(Float.parseFloat(fields[1])).putFloat(Float.parseFloat(fields[2]));
      out.writeBytes(text(fields[0].replace('_', ' ') + " "));
      out.writeBytes(values.array());
      out.writeBytes(text(ending));
    }
    return out.toByteArray();
  }
}
