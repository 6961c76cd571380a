package weft.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.FutureTask;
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
import weft.core.WeftException;

class TextFilesTest {
  private static final String CLEAN = "é\tb\nb\tc\nc\td\n";
  private static final List<String> EDGES = List.of("é>b", "b>c", "c>d");

  @TempDir Path folder;

  static Stream<Arguments> savedForms() throws IOException {
    return Stream.of(
        arguments("byte-order mark", ("\uFEFF" + CLEAN).getBytes(UTF_8)),
        arguments("CRLF", CLEAN.replace("\n", "\r\n").getBytes(UTF_8)),
        arguments("CR", CLEAN.replace("\n", "\r").getBytes(UTF_8)),
        arguments("mixed, no final newline", "é\tb\r\nb\tc\rc\td".getBytes(UTF_8)),
        arguments("joined with cat", "\uFEFFé\tb\n\uFEFFb\tc\nc\td".getBytes(UTF_8)),
        arguments("UTF-16LE", ("\uFEFF" + CLEAN).getBytes(UTF_16LE)),
        arguments("UTF-16BE", ("\uFEFF" + CLEAN).getBytes(UTF_16BE)),
        arguments("gzip", Inputs.gzip(("\uFEFF" + CLEAN).getBytes(UTF_8))));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("savedForms")
  void readsTheSameAndHashesTheRawBytes(String name, byte[] bytes) throws Exception {
    LoadedNetwork loaded = read(Files.write(folder.resolve("edges"), bytes), UTF_8);
    assertThat(Inputs.edgesOf(loaded.network())).isEqualTo(EDGES);
    assertThat(loaded.sha256()).isEqualTo(Map.of("edges", sha256(bytes)));
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, 2", "GBK, 2", "UTF-16LE, 1"})
  void anotherEncodingNeedsItsOption(Charset charset, int line) throws IOException {
    Path file = Files.write(folder.resolve("edges"), "a\tb\nb\té\n".getBytes(charset));
    assertThatThrownBy(() -> read(file, UTF_8))
        .hasMessageContainingAll("edges:" + line + ": ", "--encoding");
    assertThat(read(file, charset).network().ids()).containsExactly("a", "b", "é");
  }

  static Stream<Arguments> otherContent() {
    return Stream.of(
        arguments("", "it is empty"),
        arguments("source,target\n", "no edges; it starts 'source,target'"),
        arguments("\n<!DOCTYPE html>\n<html lang=en>\n", "an HTML page"),
        arguments("version https://git-lfs.github.com/spec/v1\nsize 12\n", "Git LFS"),
        arguments("MATLAB 5.0 MAT-file, Platform: GLNXA64\0\1IM", "a MATLAB file"),
        arguments("PK\3\4\24\0\0", "Excel"),
        arguments("PAR1\25\4\25\0", "Parquet"),
        arguments("\200\4\225\n", "pickle"),
        arguments("{\"source\": 1, \"target\": 2}\n", "JSON"));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("otherContent")
  void refusesWhatIsNoEdgeList(String content, String cause) throws IOException {
    Path file = Files.write(folder.resolve("edges"), content.getBytes(ISO_8859_1));
    assertThatThrownBy(() -> read(file, UTF_8))
        .isInstanceOf(WeftException.class)
        .hasMessageStartingWith(file + ":")
        .hasMessageContaining(cause);
  }

  @Test
  void refusesCutOffGzip() throws IOException {
    byte[] whole = Inputs.gzip(CLEAN.repeat(1000).getBytes(UTF_8));
    Path file = Files.write(folder.resolve("edges"), Arrays.copyOf(whole, whole.length - 12));
    assertThatThrownBy(() -> read(file, UTF_8)).hasMessageContaining("cut off");
  }

  @Test
  void namesAMissingFile() {
    Path file = folder.resolve("absent");
    assertThatThrownBy(() -> read(file, UTF_8))
        .hasMessage(file + ": cannot read: no such file or folder");
  }

  @Test
  void refusesAnEndlessLine() throws IOException {
    byte[] line = new byte[Lines.LONGEST_LINE + 1];
    Arrays.fill(line, (byte) 'a');
    Path file = Files.write(folder.resolve("edges"), line);
    assertThatThrownBy(() -> read(file, UTF_8)).hasMessageContaining(":1: the line is longer");
  }

  @Test
  void countsLinesAcrossBufferEnds() throws IOException {
    Path file = Files.writeString(folder.resolve("edges"), "a\tb\r\n".repeat(100_000) + "c\r\n");
    assertThatThrownBy(() -> read(file, UTF_8)).hasMessageContaining("edges:100001: ");
  }

  @Test
  void readsAFolderOfParts() throws IOException {
    Inputs inputs = new Inputs(folder);
    inputs.write("_SUCCESS", "");
    inputs.write(".part-0.crc", "crc");
    inputs.write("part-0", "src,dst\né,b");
    inputs.write("part-1", "");
    Files.write(folder.resolve("part-2.gz"), Inputs.gzip("src,dst\nb,c\nc,c\nc,d".getBytes(UTF_8)));
    LoadedNetwork loaded = read(folder, UTF_8);
    assertThat(Inputs.edgesOf(loaded.network())).isEqualTo(EDGES);
    assertThat(loaded.notes()).contains(folder.resolve("part-2.gz") + ":3: dropped 1 self-loop");

    inputs.write("paper.txt", "a text");
    assertThatThrownBy(() -> read(folder, UTF_8)).hasMessageContaining("holds 'paper.txt'");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  @Timeout(30)
  void readsGzipFromAPipe() throws Exception {
    byte[] bytes = Inputs.gzip(CLEAN.getBytes(UTF_8));
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isZero();
    FutureTask<Path> writer = new FutureTask<>(() -> Files.write(pipe, bytes));
    Thread.ofPlatform().daemon().start(writer);
    LoadedNetwork loaded = read(pipe, UTF_8);
    assertThat(Inputs.edgesOf(loaded.network())).isEqualTo(EDGES);
    assertThat(loaded.sha256()).containsEntry("edges", sha256(bytes));
  }

  @Test
  void ignoresTheDefaultLocale() throws IOException {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.forLanguageTag("tr"));
    try {
      LoadedNetwork loaded =
          new Inputs(folder).docs("CITING,CITED,WEIGHT\na,b,.5", "ID,TITLE\na,IDLE");
      assertThat(Inputs.textsOf(loaded.network())).containsExactly("a:idle", "b:");
    } finally {
      Locale.setDefault(before);
    }
  }

  private static LoadedNetwork read(Path edges, Charset charset) {
    return Inputs.read(
        new NetworkFiles(edges, null, null, true, true, charset, Layout.DETECT, Layout.DETECT));
  }

  private static String sha256(byte[] bytes) throws Exception {
    return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
  }
}
