package weft.io;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import weft.core.Csr;
import weft.core.WeftException;
import weft.core.Workers;

/** Neither chunk borders nor threads change the graph, the notes, the hash or the error. */
class ChunksTest {
  private static final int NEVER = Integer.MAX_VALUE;
  private static final String HEADER = "source;target;weight;remark";
  private static final String[] ENDINGS = {"\n", "\n", "\r\n", "\r"};
  private static final String[] ODD_ROWS = {
    "",
    ";;;",
    HEADER,
    "# a comment",
    "\uFEFFn1;n2;1;",
    "n3;n3;1;",
    "n3;n4;0;",
    "n3;n4;1;;",
    " n3 ; n 4 ;1;",
    "n3;n4;1;{}",
    "\"n;5\";\"图\";2;",
    "n1;n6;1;\"a remark\r\nthat;looks;1;like rows\nn7;n8;1;\"",
    "n1;n9;1;" + "long".repeat(100),
  };
  private static final String[] BAD_ROWS = {
    "n1",
    ";n2;1;",
    "n1;n2;x;",
    "n1;n2;0,5;",
    "n1;\"n2;1;",
    "n1;n\0;1;",
    "n1;n\7;1;",
    "n1;;1;",
    "n1;n2;-1;"
  };

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void rowsOfEveryKind(int badRows) throws IOException {
    for (int seed = 0; seed < 25; seed++) {
      Random random = new Random(seed);
      Path file = Files.writeString(folder.resolve("edges"), table(random, badRows));
      String outcome = sameInChunks(NetworkFiles.of(file, null, null), random);
      assertThat(outcome).startsWith(badRows == 0 ? "[" : file + ":");
    }
  }

  /** Only in chunks do plain rows take their short cut. */
  @ParameterizedTest
  @ValueSource(strings = {"\t", ",", ";", " "})
  void anyCharacterAnywhereInARow(String separator) throws IOException {
    String plain = String.join(separator, "ab", "cd", "12") + "\n";
    Random random = new Random(1);
    for (char odd : " \t,;\"'#%{}.-e\u00e9\u00a0\u0085\u2003\u2028\uFEFF\177\13\r".toCharArray()) {
      for (int at = 0; at < plain.length(); at++) {
        String text = plain.repeat(60) + new StringBuilder(plain).insert(at, odd) + plain;
        NetworkFiles files =
            NetworkFiles.of(Files.writeString(folder.resolve("edges"), text), null, null);
        assertThat(outcome(files, random.nextInt(16, 64), 1)).isEqualTo(outcome(files, NEVER, 1));
      }
    }
  }

  @Test
  void partsAndCutOffGzip() throws IOException {
    Random random = new Random(1);
    for (int part = 0; part < 4; part++) {
      Files.writeString(folder.resolve("part-" + part), table(random, 0).strip());
    }
    NetworkFiles files = NetworkFiles.of(folder, null, null);
    assertThat(sameInChunks(files, random)).contains("repeated header");

    byte[] whole = Inputs.gzip(table(random, 0).repeat(40).getBytes(UTF_8));
    Files.write(folder.resolve("part-4"), Arrays.copyOf(whole, whole.length - 20));
    assertThat(sameInChunks(files, random)).contains("part-4:", "cut off");
  }

  @Test
  void decimalCommasThatStartAtABorder() throws IOException {
    String text = "a;b;0.5\n".repeat(200) + "a;b;1\n".repeat(200) + "a;b;0,5\n".repeat(200);
    Path file = Files.writeString(folder.resolve("edges"), text);
    assertThat(sameInChunks(NetworkFiles.of(file, null, null), new Random(1)))
        .startsWith(file + ":401: the weights mix");
  }

  @Test
  void manyIdsKeepTheOrderOfFirstAppearance() throws IOException {
    List<String> ends = new Random(1).ints(100_000, 0, 30_000).mapToObj(i -> "n" + i).toList();
    List<String> rows =
        IntStream.range(0, ends.size() / 2)
            .mapToObj(row -> ends.get(2 * row) + "\t" + ends.get(2 * row + 1))
            .toList();
    NetworkFiles files = NetworkFiles.of(Files.write(folder.resolve("edges"), rows), null, null);
    assertThat(sameInChunks(files, new Random(1)))
        .startsWith(ends.stream().distinct().toList().toString());
  }

  @Test
  void stopsWhenCancelled() throws IOException {
    Path file = Files.writeString(folder.resolve("edges"), "a\tb\n".repeat(100_000));
    try (Workers workers = new Workers(2)) {
      workers.cancel();
      NetworkFiles files = NetworkFiles.of(file, null, null);
      assertThatThrownBy(() -> NetworkReader.read(files, Inputs.EVERY_WORD, workers))
          .isInstanceOf(CancellationException.class);
    }
  }

  private static String table(Random random, int badRows) {
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < 600; row++) {
      rows.add(
          row > 0 && random.nextInt(30) == 0
              ? ODD_ROWS[random.nextInt(ODD_ROWS.length)]
              : "n" + random.nextInt(300) + ";n" + random.nextInt(300) + ";" + row + ".5;");
    }
    for (int bad = 0; bad < badRows; bad++) {
      rows.add(random.nextInt(1, rows.size()), BAD_ROWS[random.nextInt(BAD_ROWS.length)]);
    }
    StringBuilder text = new StringBuilder(HEADER + "\n");
    rows.forEach(row -> text.append(row).append(ENDINGS[random.nextInt(ENDINGS.length)]));
    return text.toString();
  }

  private static String sameInChunks(NetworkFiles files, Random random) {
    String whole = outcome(files, NEVER, 1);
    for (int threads : new int[] {1, 2, 7}) {
      assertThat(outcome(files, random.nextInt(16, 600), threads)).isEqualTo(whole);
    }
    return whole;
  }

  private static String outcome(NetworkFiles files, int chunkSize, int threads) {
    NodeIds ids = new NodeIds();
    List<String> notes = new ArrayList<>();
    Path path = Objects.requireNonNull(files.edges());
    try (Workers workers = new Workers(threads);
        Lines lines = new Lines(path, UTF_8, TextSource.NOT_TEXT, chunkSize)) {
      Csr edges = EdgeReader.read(lines, files, ids, new IdMatch(0), workers, notes).edges();
      return ids.list()
          + Arrays.deepToString(new Object[] {edges.offsets(), edges.indices(), edges.values()})
          + notes
          + lines.sha256();
    } catch (WeftException e) {
      return String.valueOf(e.getMessage());
    }
  }
}
